"""Learning the classifiers before a survey needs them, so that the wait can be shown."""

from dataclasses import replace

from surveymix.language import Message
from surveymix.privacy import concerns
from surveymix.progress import Progress, part
from surveymix.text.classifier import classifier_from
from surveymix.text.sentence_model import load_model
from surveymix.themes import reading, teaching

LEARNING = Message("Getting ready to read answers. After installing or updating, this takes about half a minute, once.")


def learn_ahead(progress: Progress) -> None:
    """Load each classifier, or learn it. `progress` is called only while examples are being encoded."""
    model, examples = load_model(), (teaching.EXAMPLES, concerns.EXAMPLES, reading.PURPOSE_EXAMPLES)
    for place, files in enumerate(examples):
        classifier_from(files, model and replace(model, watcher=part(progress, place, len(examples))))
