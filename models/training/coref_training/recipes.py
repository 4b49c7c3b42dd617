"""The settings of each model."""

from dataclasses import replace
from pathlib import Path

from .settings import MODELS, ROOT, Settings, manifest_of

ENGLISH = Settings("en", "FacebookAI/roberta-base", 7, {"litbank": 1, "gum": 0.85, "gap": 0.15}, frozen=2)
# It also reads English, which is where it learns classes, things and spans.
GERMAN = Settings(
    "de",
    "FacebookAI/xlm-roberta-base",
    4,
    {"droc": 1, "gerdracor": 0.13, "gum": 0.3, "litbank": 0.08},
    frozen=3,
    parser="de_core_news_md",
)


def student(teacher: Settings, name: str, encoder: str, shares: dict[str, float]) -> Settings:
    taught = replace(teacher, teachers=(MODELS / name,), encoder=f"sentence-transformers/{encoder}", frozen=0)
    return replace(
        taught, epochs=2, shares=shares, generated=1200, learning_rate=3e-4, head_rate=6e-4, piece_subwords=160
    )


def large(base: Settings, encoder: str, epochs: int, shares: dict[str, float]) -> Settings:
    reading = replace(base, encoder=encoder, epochs=epochs, shares=shares, generated=300, piece_subwords=480)
    return replace(reading, frozen=0, learning_rate=4e-5, head_rate=4e-4, step_words=2600)


EN = student(ENGLISH, "en-accurate", "all-MiniLM-L12-v2", {"litbank": 0.5, "gum": 0.6, "gap": 0.4})
SHIPPED = {
    "en-accurate": ENGLISH,
    "de-accurate": GERMAN,
    "en": EN,
    "en-fast": replace(EN, start=MODELS / "en", layers=5, inner=1024),
    "de": student(GERMAN, "de-accurate", "paraphrase-multilingual-MiniLM-L12-v2", {"droc": 1, "gerdracor": 0.16}),
}
# Teachers for a GPU, which are too slow and too big to ship.
LARGE = {
    "en-large": large(ENGLISH, "FacebookAI/roberta-large", 11, {"litbank": 1, "gum": 1, "gap": 0.4}),
    "de-large": large(
        GERMAN, "FacebookAI/xlm-roberta-large", 9, {"droc": 1, "gerdracor": 0.25, "gum": 0.5, "litbank": 0.2}
    ),
}
RECIPES = {
    name: replace(
        recipe, work=ROOT / ".work" / name, out=MODELS / name if name in SHIPPED else ROOT / ".work" / name / "model"
    )
    for name, recipe in (SHIPPED | LARGE).items()
}


def going_on_from(folder: Path, recipe: Settings, is_taught: bool) -> Settings:
    """The folder's encoder, as it is. With no teachers it is fine-tuned gently, for one epoch."""
    settings = replace(recipe, start=folder, encoder=manifest_of(folder)["encoder"], layers=None, inner=None)
    return settings if is_taught else replace(settings, teachers=(), epochs=1, learning_rate=5e-5, head_rate=None)
