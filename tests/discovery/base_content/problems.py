"""Random sequences of ten bases."""

from random import Random

from phylostep.methods.base_content.exercise import ContentExercise

from phylostep.teaching.simulated import animal_names, simulated_alignment
from phylostep.teaching.subjects import Subject


class ContentSubject(Subject):
    exercise = ContentExercise
    settings = ("bases",)

    def make(self, order, model):
        random = Random(order.seed)
        columns = [random.choices(range(4), k=order.taxa) for _ in range(10)]
        return {"alignment": simulated_alignment(animal_names(order), columns)}


SUBJECT = ContentSubject()
