"""Fits the networks of the `anchored` merge to the lessons that models/training/anchored/main.ts writes."""

import argparse
import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

HIDDEN = 16
#: A wider layer varies less from fit to fit, and one wrong speaker misleads the most decisions after it.
WIDER = {"speaker": 40}
STEPS = 600
BATCH = 384
LEARNING_RATE = 0.025
#: On the squares of the weights, against the summed loss. So a decision with few lessons stays nearly linear.
PENALTY = {"direct": 10.0, "hidden": 12.0}
#: A join's lessons repeat a few pairs of people, which hidden units would learn by heart. Chosen on novels left out.
HIDDEN_PENALTY_FACTOR = {"namedJoin": 8.0, "speaker": 2.0}
#: Features are scaled by their spread and this. With less, the fit leans on faint ones that its own mistakes then feed.
LEAST_SPREAD = 0.6
#: These can only count one way. Left free, they would be extrapolated to a minor character who takes over the book,
#: or to a join of two heroes, since the lessons have few of either.
ONLY_FOR = """names anchors anchorShare tagged anchoredBefore anchoredAround linkShare logLinkShare nameLinks
    nameLinkShare doubtShare logDoubtShare answerShare sameRelative sameGender nearerThanMet linkedMoreThanMet
    namedNearerThanMet linksPerWindow nameLinksPerMeeting answersPerMeeting logNameLinkShare"""
ONLY_AGAINST = """adrift sameSentence sameSentenceShare namedInSentence namedInSentenceShare converse converseShare
    speaksOf speaksOfShare conflictingNameShare anyConflictingName"""
NOVELS = "novels"


@dataclass
class Lessons:
    features: Tensor  # [options, features]
    right: Tensor  # [options]
    starts: Tensor  # [questions], as all below
    counts: Tensor
    none_is_right: Tensor
    weights: Tensor
    sources: Tensor


class Network(nn.Module):
    """The first unit of the layer goes straight to the score. src/merge/anchored/decisions.ts runs it."""

    def __init__(self, width: int, sources: int, decision: str) -> None:
        super().__init__()
        hidden = WIDER.get(decision, HIDDEN)
        self.layer = nn.Linear(width, hidden + 1)
        self.output = nn.Linear(hidden, 1, bias=False)
        # The models have been trained on all but the novels. This takes up how much surer they are there.
        self.sharpness = nn.Parameter(torch.zeros(sources))
        # And this, how much oftener they are right.
        self.offset = nn.Parameter(torch.zeros(sources), requires_grad=decision == "certainty")

    def forward(self, features: Tensor) -> Tensor:
        units: Tensor = self.layer(features)
        scores: Tensor = units[:, 0] + self.output(units[:, 1:].relu())[:, 0]
        return scores

    def loss(self, lessons: Lessons, questions: Tensor) -> Tensor:
        """The mean negative log probability of the right answers."""
        counts, sources = lessons.counts[questions], lessons.sources[questions]
        owner = torch.repeat_interleave(counts)  # [options]
        rows = (lessons.starts[questions] - counts.cumsum(0) + counts)[owner] + torch.arange(len(owner))
        sharpness = (self.sharpness[sources].clamp(min=0) * (sources > 0)).exp()
        offset = self.offset[sources] * (sources > 0)
        odds = (self(lessons.features[rows]) * sharpness[owner] + offset[owner]).clamp(-30, 30).exp()
        total = torch.ones(len(questions)).index_add(0, owner, odds)
        right = lessons.none_is_right[questions].index_add(0, owner, odds * lessons.right[rows])
        return (total.log() - right.log()).mean()

    def restrain(self, signs: Tensor) -> None:
        """A feature with a sign goes only straight to the score, and only that way."""
        weight = self.layer.weight.data
        weight[1:] *= signs == 0
        weight[0] *= weight[0] * signs >= 0

    def penalty(self, factor: float) -> Tensor:
        hidden = factor * (self.layer.weight[1:].square().sum() + self.output.weight.square().sum())
        return (PENALTY["direct"] * self.layer.weight[0].square().sum() + PENALTY["hidden"] * hidden) / 2


def read_lessons(folders: list[Path], decision: str, left_out: set[str]) -> tuple[Lessons, list[str]]:
    """One decision's lessons from several rounds, and the names of the latest round's features."""
    tables, questions, sources = [], [], [NOVELS]
    names: list[str] = []
    for folder in reversed(folders):
        index = json.loads((folder / "index.json").read_text())
        own = index["decisions"].get(decision)
        if own is None:
            continue
        names = names or own["features"]
        table = np.fromfile(folder / f"{decision}.bin", dtype=np.float32).reshape(-1, index["width"])
        # The last column is empty.
        columns = [own["features"].index(name) + 1 if name in own["features"] else -1 for name in names]
        tables.append(table[:, [0, *columns]])
        for count, none_is_right, weight, at in own["questions"]:
            text = index["texts"][at]
            if text["source"] not in sources:
                sources.append(text["source"])
            is_used = text["name"] not in left_out
            questions.append([count, none_is_right, weight * is_used / len(folders), sources.index(text["source"])])
    rows = torch.from_numpy(np.ascontiguousarray(np.concatenate(tables)))
    counts, none_is_right, weights, source = torch.tensor(questions).T
    starts = counts.long().cumsum(0) - counts.long()
    return Lessons(rows[:, 1:], rows[:, 0], starts, counts.long(), none_is_right, weights, source.long()), names


def fit(lessons: Lessons, features: list[str], decision: str) -> Network:
    torch.manual_seed(0)
    centre, spread = lessons.features.mean(0), lessons.features.std(0) + LEAST_SPREAD
    lessons = replace(lessons, features=(lessons.features - centre) / spread)
    network = Network(lessons.features.shape[1], int(lessons.sources.max()) + 1, decision)
    optimizer = torch.optim.Adam(network.parameters(), lr=LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, STEPS)
    total = lessons.weights.sum()
    signs = torch.tensor([(name in ONLY_FOR.split()) - (name in ONLY_AGAINST.split()) for name in features])
    for questions in torch.multinomial(lessons.weights, STEPS * BATCH, replacement=True).view(STEPS, BATCH):
        optimizer.zero_grad()
        penalty = network.penalty(HIDDEN_PENALTY_FACTOR.get(decision, 1))
        torch.autograd.backward(network.loss(lessons, questions) + penalty / total)
        optimizer.step()
        schedule.step()
        network.restrain(signs)
    with torch.no_grad():
        network.layer.weight.div_(spread)
        network.layer.bias.sub_(network.layer.weight @ centre)
    return network


def described(network: Network, features: list[str]) -> dict[str, object]:
    def numbers(values: Tensor) -> list[float]:
        return [round(value, 3) + 0 for value in values.tolist()]

    return {
        "features": {name: numbers(row) for name, row in zip(features, network.layer.weight.T, strict=True)},
        "bias": numbers(network.layer.bias),
        "output": numbers(network.output.weight[0]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("lessons", type=Path, nargs="+", help="a folder for each round, the latest last")
    parser.add_argument("--without", nargs="*", default=[], help="the names of texts to leave out")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    networks = {}
    for decision in sorted(json.loads((arguments.lessons[-1] / "index.json").read_text())["decisions"]):
        lessons, features = read_lessons(arguments.lessons, decision, set(arguments.without))
        network = fit(lessons, features, decision)
        networks[decision] = described(network, features)
        loss = network.loss(lessons, torch.multinomial(lessons.weights, 20_000, replacement=True)).item()
        print(f"{decision}: {int(lessons.weights.sum())} lessons, loss {loss:.3f}", flush=True)
    text = json.dumps(networks, separators=(",", ":"))
    arguments.out.write_text(text.replace('],"', '],\n"') + "\n")


if __name__ == "__main__":
    main()
