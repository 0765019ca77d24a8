#!/bin/sh
# Installs TensorFlow 2.19.1 (CPU), with Keras 2 and Keras 3, from conda-forge. Needs micromamba.
# It shares the oracle's folder: $SETTLE_ORACLE_HOME, or else ~/.cache/settle-oracle.
set -eu
tf=${SETTLE_ORACLE_HOME:-$HOME/.cache/settle-oracle}/tf
# The build is the oracle's. In the next one, look-ups in protobuf maps fail at random.
[ -x "$tf/bin/python" ] ||
  micromamba create -y -q -p "$tf" -c conda-forge 'tensorflow-base=2.19.1=cpu_py312ha3e65cd_54'
# Without its dependencies, so that it cannot replace that build.
micromamba install -y -q -p "$tf" -c conda-forge --no-deps tf-keras=2.19.0
