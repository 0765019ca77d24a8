"""Builds small SavedModels of many kinds. A model that the folder already has is kept."""

import argparse
from pathlib import Path

import function_models
import keras_models
import tensorflow as tf

CPUS = 3
tf.get_logger().setLevel("ERROR")
tf.config.set_logical_device_configuration(
    tf.config.list_physical_devices("CPU")[0], [tf.config.LogicalDeviceConfiguration()] * CPUS
)


def build(folder: Path) -> list[Path]:
    """Returns the folder of each model."""
    models = function_models.MODELS | keras_models.MODELS
    for name, save in models.items():
        if not (folder / name / "saved_model.pb").exists():
            tf.random.set_seed(0)
            save(folder / name)
    return [folder / name for name in models]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    build(parser.parse_args().folder)
