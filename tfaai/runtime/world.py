from tfaai.api.world import World

__all__ = ["World"]
