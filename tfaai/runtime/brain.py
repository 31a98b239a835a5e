from tfaai.brain import brain_of_source

__all__ = ["brain_of_source"]
