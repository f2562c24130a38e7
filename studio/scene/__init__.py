"""A project at one instant. Whatever needs to know what shows where reads this. No GL, no Qt."""

from studio.scene.evaluation import Evaluator, evaluate
from studio.scene.resolved import Resolved, Scene

__all__ = ["Evaluator", "Resolved", "Scene", "evaluate"]
