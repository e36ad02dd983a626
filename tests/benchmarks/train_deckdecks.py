"""Teaches Deck Decks' network by self-play: `python -m tests.benchmarks.train_deckdecks --help`.

It needs the `train` extra. Each side tries the ways to play its turn, and takes the one that the network
likes best, knowing its own hand only. A turn's end is then labelled by TD(lambda), from judgements that
know both hands, and is learnt with either hand or both hidden. So one network serves every point of view.
"""

from pathlib import Path

import click
import numpy as np
from numba import njit
from tqdm import trange

from engine.deckdecks.computer import features
from engine.deckdecks.computer.features import FEATURES, GOLD, KINDS, OURS, THEIRS, WIDTH
from engine.deckdecks.computer.network import ONE, UNITS, weights_file
from engine.deckdecks.rules import BECALMED_AFTER, GOLD_TO_WIN, OPENING_HAND
from engine.game import EDITIONS, NEWEST_EDITION

EXPLORATION = 0.06
"""The share of turns played at random, without which it would never learn what a blunder costs."""
FORESIGHT = 0.5
"""How much of a label comes from later than the next turn: the lambda of TD(lambda)."""
FIRST_RATE, LAST_RATE = 2e-4, 6e-6
GAMES_IN_A_ROUND = 100
REMEMBERED, LESSONS_FOR_A_TURN = 300_000, 8
ATTACKS_ONLY_AFTER, MOST_BOARDS, SLOTS = 700, 3000, 1 << 13
"""On a crowded table, the search of a turn first stops moving crewmates about, and then stops."""
MOST_FEATURES, MOST_TURNS = 80, 512
WON = 30.0

# A board within a turn is one integer: four bits for each of our lanes, and then these fields.
SUNK, PLAYED, LOOT, READY = 20, 25, 29, 35

compiled = njit(fastmath=True, error_model="numpy")
inlined = njit(fastmath=True, error_model="numpy", forceinline=True)
of_crewmate, of_enemy, of_shape, of_purses = map(
    inlined, (features.of_crewmate, features.of_enemy, features.of_shape, features.of_purses)
)
of_unplayed, of_hand = compiled(features.of_unplayed), compiled(features.of_hand)


@inlined
def add(total, weights, feature):
    for unit in range(UNITS):
        total[unit] += weights[feature, unit]


@inlined
def log_odds(total):
    score = np.float32(0)
    for unit in range(UNITS // 2):
        score += max(total[unit], np.float32(0)) - max(total[unit + UNITS // 2], np.float32(0))
    return score


@inlined
def is_new(slots, stamp, key):
    """A set of boards that a new stamp empties."""
    slot = (key * 0x2545F4914F6CDD1D >> 40) & (SLOTS - 1)
    while slots[slot] >> 41 == stamp:
        if slots[slot] == stamp << 41 | key:
            return False
        slot = (slot + 1) & (SLOTS - 1)
    slots[slot] = stamp << 41 | key
    return True


@compiled
def reachable(crew, enemies, enemy_gold, hand, attack, defence, boards, slots, stamp):
    """Fills `boards` with those on which the turn can end, and counts them."""
    start = manned = 0
    for lane in range(WIDTH):
        start |= crew[lane] << 4 * lane | (crew[lane] > 0) << READY + lane
        manned |= (enemies[lane] > 0) << lane
    boards[0], count, done = start, 1, 0
    following = np.empty(WIDTH * KINDS, np.int64)
    while done < count < MOST_BOARDS:
        board, found = boards[done], 0
        done += 1
        standing = manned & ~(board >> SUNK)
        for lane in range(WIDTH):
            card, bit = board >> 4 * lane & 15, 1 << READY + lane
            if board & bit:
                if not standing:
                    loot = min(attack[card], enemy_gold - (board >> LOOT & 63))
                    following[found] = (board ^ bit) + (loot << LOOT)
                    found += 1
                elif standing >> lane & 1 and attack[card] > defence[enemies[lane]]:
                    following[found] = board ^ bit | 1 << SUNK + lane
                    found += 1
                for to in (lane - 1, lane + 1):
                    if 0 <= to < WIDTH and count < ATTACKS_ONLY_AFTER:
                        swap, friends_bit = card ^ board >> 4 * to & 15, 1 << READY + to
                        spent = friends_bit if board & friends_bit else bit
                        following[found] = board ^ swap << 4 * lane ^ swap << 4 * to ^ spent
                        found += 1
            elif not card and not board >> PLAYED & 15 and count < ATTACKS_ONLY_AFTER:
                for recruit in range(1, KINDS):
                    if hand[recruit]:
                        following[found] = board | recruit << 4 * lane | recruit << PLAYED | bit
                        found += 1
        for at in range(found):
            if is_new(slots, stamp, following[at]):
                boards[count] = following[at]
                count += 1
    endings = 0
    for at in range(count):
        ending = boards[at] & (1 << READY) - 1
        if is_new(slots, stamp, ending | 1 << 40):
            boards[endings] = ending
            endings += 1
    return endings


@inlined
def unpack(board, enemies, gold, crew, left):
    """Fills in both sides' lanes, and gives the card played, the gold won by sinking, and the plunder."""
    prizes = 0
    for lane in range(WIDTH):
        crew[lane], left[lane] = board >> 4 * lane & 15, enemies[lane]
        if board >> SUNK + lane & 1:
            prizes, left[lane] = prizes + gold[enemies[lane]], 0
    return board >> PLAYED & 15, prizes, board >> LOOT & 63


@inlined
def describe(crew, left, ours, theirs, quiet, attack, defence, gold, found):
    """Fills `found` with the table's features, and counts them."""
    found[0], found[1], found[2] = of_purses(ours, theirs, quiet)
    found[3], found[4], count = of_shape(OURS, crew), of_shape(THEIRS, left), 5
    for lane in range(WIDTH):
        if left[lane]:
            found[count] = of_enemy(left[lane], lane)
            count += 1
        if crew[lane]:
            for feature in of_crewmate(crew[lane], lane, left, theirs, attack, defence, gold):
                found[count] = feature
                count += 1
    return count


@compiled
def result(crew, left, ours, theirs):
    """1 for a win, 0 for a draw and -1 for a loss, in a game that is over."""
    lead = (ours - theirs) * 8
    for lane in range(WIDTH):
        lead += (crew[lane] > 0) - (left[lane] > 0)
    return np.sign(lead)


@compiled
def play(weights, figures, decks, random, examples, ends, labels, stored):
    """Plays a game and remembers its turns. Gives the number of turns remembered so far."""
    attack, defence, gold = figures[0], figures[1], figures[2]
    crews, hands, unplayed = (
        np.zeros((2, WIDTH), np.int64),
        np.zeros((2, KINDS), np.int64),
        np.zeros((2, KINDS), np.int64),
    )
    for seat in range(2):
        for at in range(decks.shape[1]):
            unplayed[seat, decks[seat, at]] += 1
            hands[seat, decks[seat, at]] += at < OPENING_HAND
    purses, drawn = np.zeros(2, np.int64), np.full(2, OPENING_HAND)
    crew, left, found = (
        np.zeros(WIDTH, np.int64),
        np.zeros(WIDTH, np.int64),
        np.zeros(MOST_FEATURES, np.int64),
    )
    boards, slots = np.empty(MOST_BOARDS + WIDTH * KINDS, np.int64), np.zeros(SLOTS, np.int64)
    kept, total = np.zeros((KINDS, UNITS), np.float32), np.zeros(UNITS, np.float32)
    chances, is_random = np.zeros(MOST_TURNS), np.zeros(MOST_TURNS, np.bool_)
    quiet = turn = 0
    while True:
        us, them = turn % 2, 1 - turn % 2
        hand, enemies = hands[us], crews[them]
        their_cards = of_unplayed(THEIRS, unplayed[them], attack)
        for card in range(KINDS):
            if not card or hand[card]:
                hand[card], unplayed[us, card] = hand[card] - 1, unplayed[us, card] - 1
                row = kept[card]
                row.fill(0)
                for feature in (
                    their_cards + of_unplayed(OURS, unplayed[us], attack) + of_hand(OURS, hand, attack)
                ):
                    add(row, weights, feature)
                hand[card], unplayed[us, card] = hand[card] + 1, unplayed[us, card] + 1

        endings = reachable(crews[us], enemies, purses[them], hand, attack, defence, boards, slots, turn + 1)
        best, choice = -2 * WON, 0
        for at in range(endings):
            card, prizes, loot = unpack(boards[at], enemies, gold, crew, left)
            ours, theirs = purses[us] + prizes + loot, purses[them] - loot
            calm = 0 if card or prizes or loot else quiet + 1
            if ours >= GOLD_TO_WIN or calm >= BECALMED_AFTER:
                score = WON * result(crew, left, ours, theirs)
            else:
                for unit in range(UNITS):
                    total[unit] = kept[card, unit]
                for index in range(describe(crew, left, ours, theirs, calm, attack, defence, gold, found)):
                    add(total, weights, found[index])
                score = log_odds(total)
            if score > best:
                best, choice = score, at
        if best < WON and random.random() < EXPLORATION:
            is_random[turn], choice = True, int(random.random() * endings)

        card, prizes, loot = unpack(boards[choice], enemies, gold, crew, left)
        for lane in range(WIDTH):
            crews[us, lane], crews[them, lane] = crew[lane], left[lane]
        purses[us], purses[them] = purses[us] + prizes + loot, purses[them] - loot
        hand[card], unplayed[us, card] = hand[card] - 1, unplayed[us, card] - 1
        quiet = 0 if card or prizes or loot else quiet + 1
        if purses[us] >= GOLD_TO_WIN or quiet >= BECALMED_AFTER:
            chances[turn] = (1 + result(crew, left, purses[us], purses[them])) / 2
            break
        if drawn[them] < decks.shape[1]:
            hands[them, decks[them, drawn[them]]] += 1
            drawn[them] += 1

        place = (stored + turn) % REMEMBERED
        count = describe(crew, left, purses[us], purses[them], quiet, attack, defence, gold, found)
        parts = (
            their_cards + of_unplayed(OURS, unplayed[us], attack),
            of_hand(OURS, hand, attack),
            of_hand(THEIRS, hands[them], attack),
        )
        for part in range(3):
            for feature in parts[part]:
                if count < MOST_FEATURES:
                    found[count] = feature
                    count += 1
            ends[place, part] = count
        total.fill(0)
        for index in range(count):
            examples[place, index] = found[index]
            add(total, weights, found[index])
        chances[turn] = 1 / (1 + np.exp(-log_odds(total)))
        turn += 1

    label = chances[turn]
    for earlier in range(turn - 1, -1, -1):
        # A random turn says nothing about the position before it.
        blend = FORESIGHT * label + (1 - FORESIGHT) * chances[earlier + 1]
        label = chances[earlier] if is_random[earlier + 1] else 1 - blend
        labels[(stored + earlier) % REMEMBERED] = label
    return stored + turn


@compiled
def learn(weights, examples, ends, labels, lessons, random, rates, kinship):
    """One step of gradient descent for each lesson."""
    total, step = np.zeros(UNITS, np.float32), np.zeros(UNITS, np.float32)
    shown = np.zeros(MOST_FEATURES, np.int64)
    for place in lessons:
        knows_ours, knows_theirs, count = random.random() < 0.75, random.random() < 0.5, 0
        total.fill(0)
        for at in range(ends[place, 2]):
            if at < ends[place, 0] or (knows_ours if at < ends[place, 1] else knows_theirs):
                shown[count] = examples[place, at]
                add(total, weights, shown[count])
                count += 1
        error = labels[place] - 1 / (1 + np.exp(-log_odds(total)))
        for unit in range(UNITS):
            step[unit] = 0 if total[unit] <= 0 else error if unit < UNITS // 2 else -error
        for at in range(count):
            feature = shown[at]
            if feature < GOLD:
                for unit in range(UNITS):
                    weights[feature, unit] += rates[feature] * step[unit]
                continue
            purse = (feature - GOLD) % GOLD_TO_WIN
            for kin in range(GOLD_TO_WIN):
                row, rate = feature - purse + kin, rates[feature] * kinship[purse, kin]
                for unit in range(UNITS):
                    weights[row, unit] += rate * step[unit]


def kinship_of_purses():
    """How much a lesson about one sum of gold says about another: a trend, a neighbourhood, and itself."""
    sums = np.arange(GOLD_TO_WIN)
    trend = np.outer(sums - 20, sums - 20) / 15**2
    nearness = np.exp(-(np.subtract.outer(sums, sums) ** 2) / (2 * 4**2))
    return (2 * trend + 2 * nearness + np.eye(GOLD_TO_WIN)).astype(np.float32)


def train(edition, games, seed):
    random = np.random.default_rng(seed)
    figures = np.array(features.figures(edition))
    deck = np.repeat(np.arange(KINDS), figures[3])
    weights = random.normal(0, 0.012, (FEATURES, UNITS)).astype(np.float32)
    # It begins by liking gold, since two players who do not make games that are long and teach little.
    liking = np.outer(np.arange(GOLD_TO_WIN), np.repeat([1, -1], UNITS // 2)) * 0.12 / (UNITS / 2)
    weights[GOLD:] = np.concatenate([liking, -liking])
    examples = np.zeros((REMEMBERED, MOST_FEATURES), np.int16)
    ends, labels = np.zeros((REMEMBERED, 3), np.int16), np.zeros(REMEMBERED)
    kinship, uses, stored = kinship_of_purses(), np.zeros(FEATURES), 0
    rounds = max(1, games // GAMES_IN_A_ROUND)
    for number in trange(rounds, unit="round", disable=None):
        before = stored
        for _ in range(GAMES_IN_A_ROUND):
            decks = np.array([random.permutation(deck) for _ in range(2)])
            stored = play(weights, figures, decks, random, examples, ends, labels, stored)
        fresh = np.arange(before, stored) % REMEMBERED
        uses += np.bincount(examples[fresh][np.arange(MOST_FEATURES) < ends[fresh, 2:]], minlength=FEATURES)
        # A rare feature takes longer steps.
        boldness = 1 / np.sqrt(uses / stored + 0.01)
        boldness[GOLD:] = 1
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (number / rounds) ** 2
        oldest = max(stored - REMEMBERED, stored * 2 // 3)
        lessons = random.integers(oldest, stored, LESSONS_FOR_A_TURN * len(fresh)) % REMEMBERED
        learn(weights, examples, ends, labels, lessons, random, (rate * boldness).astype(np.float32), kinship)
    return weights


@click.command()
@click.option("--edition", type=click.IntRange(1, len(EDITIONS)), default=NEWEST_EDITION, show_default=True)
@click.option("--games", type=click.IntRange(min=GAMES_IN_A_ROUND), default=320_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--output", type=click.Path(path_type=Path), help="By default, the file that the game reads.")
def main(edition: int, games: int, seed: int, output: Path | None) -> None:
    """Train a network from nothing, and write its weights."""
    weights = np.rint(train(edition, games, seed) * ONE).clip(-(2**15), 2**15 - 1)
    (output or weights_file(edition)).write_bytes(weights.astype("<i2").tobytes())


if __name__ == "__main__":
    main()
