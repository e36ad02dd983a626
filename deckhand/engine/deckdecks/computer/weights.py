"""What each level cares about."""

from deckhand.engine.deckdecks.computer.judge import Weights

# A sensible player's rules of thumb, counted in gold.
COMMON_SENSE = Weights(
    gold=1,
    enemy_gold=-1,
    attack=0.4,
    defence=0.4,
    enemy_attack=-0.4,
    enemy_defence=-0.4,
    plunder_risk=-1,
    threatened=-1,
    exposed=-0.6,
    sheltered=-0.3,
    threatening=0.3,
    held_attack=0.2,
    held_defence=0.2,
)

# Counted in log-odds of winning, and fitted by `python -m tests.benchmarks.tune_deckdecks`.
TUNED = Weights(
    tempo=-0.0442,
    gold=0.1721,
    enemy_gold=-0.1621,
    home_stretch=2.7007,
    enemy_home_stretch=-4.2969,
    crewmate=0.2446,
    attack=0.0263,
    defence=0.1023,
    bounty=0.0118,
    best_attack=-0.0893,
    enemy=-0.5715,
    enemy_attack=0.2019,
    enemy_defence=0.0047,
    enemy_bounty=-0.1196,
    enemy_best_attack=-0.0971,
    outgunned=-0.0275,
    enemy_outgunned=0.0118,
    plunder_risk=-0.1411,
    enemy_plunder_risk=-0.0205,
    threatened=-0.2636,
    exposed=-0.0975,
    sheltered=-0.1512,
    threatening=0.0497,
    held=-0.0499,
    held_attack=-0.0185,
    held_defence=-0.0325,
    held_bounty=0.1048,
    held_best_attack=0.113,
)
