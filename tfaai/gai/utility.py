"""GAI's scoring formulas."""

from tfaai.native import compiled

NEUTRAL_UTILITY = 0.575  # a gene of 0.5, no order and full desire


@compiled
def gene_weight(gene: float) -> float:
    return 0.05 + 2.2 * gene


@compiled
def order_strength(teamwork: float, intent_score: float) -> float:
    return (0.35 + 0.65 * teamwork) * intent_score


@compiled
def pull_of(order: float, smell: float, demand: float) -> float:
    return 0.5 + 0.55 * order + 0.4 * smell + 0.2 * demand


@compiled
def bias_of(bias: float, allowance: float, aggression: float) -> float:
    """`aggression` is the profile's for a state whose gene is aggression, and 0.5 for any other."""
    return max(bias, 0.0) * allowance * (0.5 + aggression)


@compiled
def utility_of(gene: float, pull: float, desire: float, bias: float) -> float:
    return gene_weight(gene) * pull * desire * bias


@compiled
def score_of(utility: float, divisor: float) -> float:
    """`divisor` is the highest utility among eligible siblings, and at least `NEUTRAL_UTILITY`."""
    return min(utility / divisor, 1.0)


@compiled
def cadence_of(patience: float) -> float:
    """Seconds between decisions."""
    return 0.08 + (1.0 - patience) * 0.18
