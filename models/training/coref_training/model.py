"""The whole network."""

from torch import nn

from .antecedents import AntecedentScorer
from .encoder import Encoder
from .speakers import SpeakerPointer
from .transformer import Transformer


class Model(nn.Module):
    def __init__(self, transformer: Transformer) -> None:
        super().__init__()
        self.encoder = Encoder(transformer)
        self.antecedents = AntecedentScorer()
        self.speakers = SpeakerPointer()
