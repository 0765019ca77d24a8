#!/usr/bin/env bash
# Repeats the comparisons of docs/agreement.md, one after another, and prints how each ended.
#
# Usage: bench/agreement.sh CORPUS FOLDER [COMPARISON...]
#
# With no name it runs them all. FOLDER gets a log for each, NAME.log, and keeps the models and the
# real tools' answers for the next run. Exits with 1 if any comparison does.
set -euo pipefail

all=(mlir stablehlo analyses integers uniformity deadness passes export placer check advice models
  jit shardings orders collectives single-ops what-if sharding-advice shapes plans session flops)

if [ $# -lt 2 ]; then
  echo "usage: $0 CORPUS FOLDER [COMPARISON...], of: ${all[*]}" >&2
  exit 2
fi
corpus=$(realpath "$1")
mkdir -p "$2"
work=$(realpath "$2")
shift 2
[ $# -gt 0 ] || set -- "${all[@]}"

cd "$(dirname "$0")/.."
oracles=${SETTLE_ORACLE_HOME:-$HOME/.cache/settle-oracle}
tf=$oracles/tf/bin/python
jax=$oracles/jax/bin/python
hlo=$corpus/stablehlo
export PYTHONDONTWRITEBYTECODE=1

# Runs one test class against the real tools' answers. The second argument says where they are.
junit() {
  mvn -B -Dquick test -Dsurefire.failIfNoSpecifiedTests=false "-Dtest=$1" "$2"
}

compare() {
  case $1 in
    mlir) bench/mlir/run.py "$corpus/public-mlir/upstream" "$corpus/mlir/real/sccp" ;;
    stablehlo)
      "$jax" bench/stablehlo/programs.py "$work/stablehlo"
      "$jax" bench/stablehlo/run.py "$hlo" "$work/stablehlo"
      ;;
    analyses) bench/mlir/analyses.py "$corpus/public-mlir/upstream" ;;
    integers)
      bench/mlir/integer_programs.py "$work/integers"
      bench/mlir/analyses.py "$work/integers"
      ;;
    uniformity) bench/mlir/uniformity.py --opt "$oracles/mlir/bin/opt" ;;
    deadness)
      [ -d "$work/deadness" ] || python3 bench/jit/deadness.py "$corpus" "$work/deadness"
      junit DeadnessAgreementTest "-Dsettle.corpus=$work/deadness"
      ;;
    passes) bench/passes/differential.py --corpus "$corpus" --count 100 --seed 2 ;;
    export)
      "$tf" bench/models/zoo.py "$work/models/zoo"
      "$tf" bench/export/run.py "$corpus" --models "$work/models/zoo" --every 1
      ;;
    placer) "$tf" bench/placer/agreement.py --corpus "$corpus" --seed 2000000 ;;
    check) "$tf" bench/check/agreement.py --corpus "$corpus" ;;
    advice) "$tf" bench/check/advice.py --corpus "$corpus" --graphs 200 --seed 4000000 ;;
    models) "$tf" bench/models/compare.py "$work/models" ;;
    jit) bench/jit/agreement.py --corpus "$corpus" ;;
    shardings)
      "$jax" bench/sharding/agreement.py "$hlo" "$hlo"/{real,rules,random} \
        --random 1000 600 --hard 0 500
      ;;
    orders)
      for set in real rules random; do
        answers=$work/orders-$set.tsv
        if [ ! -f "$answers" ]; then
          "$jax" bench/sharding/shuffles.py "$hlo" "$hlo/$set"/*.mlir* >"$answers.part"
          mv "$answers.part" "$answers"
        fi
        java -cp src/target/settle.jar bench/sharding/OrderAccuracy.java "$answers"
      done
      ;;
    collectives)
      "$jax" bench/collectives/run.py "$corpus" --cache "$work/collectives" \
        --sets stored held_out development single_ops
      ;;
    single-ops) "$jax" bench/collectives/fixture.py "$corpus" ;;
    what-if) "$jax" bench/sharding/what_if.py ;;
    sharding-advice)
      "$jax" bench/sharding/advice.py
      "$jax" bench/sharding/ordinary.py
      ;;
    shapes)
      if [ ! -d "$work/shapes" ]; then
        "$tf" bench/models/zoo.py "$work/models/zoo"
        "$tf" bench/shapes/models.py "$work/shape-models"
        "$tf" bench/shapes/record.py "$work/shapes" "$work"/{models/zoo,shape-models}/*
      fi
      junit RecordedShapesTest "-Dsettle.shapes=$work/shapes"
      ;;
    plans) bench/planning/agreement.py --corpus "$corpus" ;;
    session) "$tf" bench/planning/session.py ;;
    flops) "$jax" bench/planning/flops.py "$hlo"/real/*.mlir* ;;
    *)
      echo "no comparison is named $1"
      return 2
      ;;
  esac
}

./settle --version
failed=0
for name; do
  SECONDS=0
  # In the background, since bash ignores `set -e` in a command whose status is being tested.
  compare "$name" >"$work/$name.log" 2>&1 &
  status=0
  wait $! || status=$?
  echo "$name: exit status $status after $SECONDS s; see $work/$name.log"
  [ "$status" = 0 ] || failed=1
done
exit "$failed"
