// Runs MLIR's own analyses, or the dense "last-device", on its DataFlowSolver.
// Usage: mlir-analyses ANALYSIS FILE.mlir SOLVES [FACTS]
// Prints the times of each solve. FACTS gets a line for each value, or for
// "last-device" each op with a device, in the form that AnalysisRun.java writes.

#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/ControlFlow.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Dialect/LLVM.h"
#include "mlir-c/Dialect/Math.h"
#include "mlir-c/Dialect/MemRef.h"
#include "mlir-c/Dialect/SCF.h"
#include "mlir-c/Dialect/Vector.h"
#include "mlir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "mlir/Analysis/DataFlow/DeadCodeAnalysis.h"
#include "mlir/Analysis/DataFlow/DenseAnalysis.h"
#include "mlir/Analysis/DataFlow/IntegerRangeAnalysis.h"
#include "mlir/Analysis/DataFlow/LivenessAnalysis.h"
#include "mlir/CAPI/IR.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"

#include <cstdio>
#include <cstdlib>
#include <ctime>

using namespace mlir;
using namespace mlir::dataflow;

namespace {

class DeviceSet : public AbstractDenseLattice {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DeviceSet)
  using AbstractDenseLattice::AbstractDenseLattice;

  ChangeResult add(uint64_t more) {
    if ((bits | more) == bits)
      return ChangeResult::NoChange;
    bits |= more;
    return ChangeResult::Change;
  }
  ChangeResult join(const AbstractDenseLattice &other) override {
    return add(static_cast<const DeviceSet &>(other).bits);
  }
  void print(raw_ostream &os) const override { os << bits; }

  uint64_t bits = 0;
};

// The devices on which the latest op that names a device may have run.
class LastDevice : public DenseForwardDataFlowAnalysis<DeviceSet> {
public:
  LastDevice(DataFlowSolver &solver, MLIRContext *context)
      : DenseForwardDataFlowAnalysis(solver),
        key(StringAttr::get(context, "device")) {
    for (unsigned i = 0; i < 64; ++i)
      bit[StringAttr::get(context, "/device:GPU:" + Twine(i))] = 1ULL << i;
  }

  LogicalResult visitOperation(Operation *op, const DeviceSet &before,
                               DeviceSet *after) override {
    Attribute name = op->getDiscardableAttr(key);
    propagateIfChanged(after, after->add(name ? bit.lookup(name) : before.bits));
    return success();
  }
  void setToEntryState(DeviceSet *) override {}

private:
  StringAttr key;
  DenseMap<Attribute, uint64_t> bit;
};

// Loads an analysis and those without which it would leave live code unsolved.
bool load(StringRef analysis, DataFlowSolver &solver,
          SymbolTableCollection &symbols, MLIRContext *context) {
  solver.load<DeadCodeAnalysis>();
  if (analysis == "ranges") {
    // It tells the dead-code analysis about constants itself.
    solver.load<IntegerRangeAnalysis>();
    return true;
  }
  solver.load<SparseConstantPropagation>();
  if (analysis == "liveness")
    solver.load<LivenessAnalysis>(symbols);
  else if (analysis == "last-device")
    solver.load<LastDevice>(context);
  else
    return analysis == "constants";
  return true;
}

void printConstant(raw_ostream &out, DataFlowSolver &solver, Value value) {
  const auto *state = solver.lookupState<Lattice<ConstantValue>>(value);
  if (!state || state->getValue().isUninitialized()) {
    out << "dead";
    return;
  }
  Attribute constant = state->getValue().getConstantValue();
  if (!constant)
    out << "any";
  else if (auto integer = dyn_cast<IntegerAttr>(constant))
    integer.getValue().print(out, integer.getValue().getBitWidth() > 1);
  else
    out << "constant";
}

void printRange(raw_ostream &out, DataFlowSolver &solver, Value value) {
  if (!value.getType().isIntOrIndex()) {
    out << "other";
    return;
  }
  const auto *state = solver.lookupState<IntegerValueRangeLattice>(value);
  if (!state || state->getValue().isUninitialized()) {
    out << "dead";
    return;
  }
  const ConstantIntRanges &range = state->getValue().getValue();
  if (value.getType().isInteger(1))
    out << range.umin().getZExtValue() << ' ' << range.umax().getZExtValue();
  else
    out << range.smin() << ' ' << range.smax();
}

void printFacts(raw_ostream &out, StringRef analysis, DataFlowSolver &solver,
                Operation *top) {
  auto print = [&](Value value) {
    if (analysis == "constants") {
      printConstant(out, solver, value);
    } else if (analysis == "liveness") {
      const auto *state = solver.lookupState<Liveness>(value);
      out << (state && state->isLive ? "any" : "dead");
    } else {
      printRange(out, solver, value);
    }
    out << '\n';
  };
  top->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (analysis != "last-device") {
      llvm::for_each(op->getResults(), print);
      for (Region &region : op->getRegions())
        for (Block &block : region)
          llvm::for_each(block.getArguments(), print);
    } else if (op->hasAttr("device")) {
      const auto *state =
          solver.lookupState<DeviceSet>(solver.getProgramPointBefore(op));
      out << (state ? state->bits : 0) << '\n';
    }
  });
}

double milliseconds(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int usage() {
  std::fputs("usage: mlir-analyses constants|ranges|liveness|last-device FILE "
             "SOLVES [FACTS]\n",
             stderr);
  return 2;
}

} // namespace

int main(int argc, char **argv) {
  if (argc < 4)
    return usage();
  MLIRContext context(MLIRContext::Threading::DISABLED);
  // The C handles spare the compiler the dialects' large headers.
  for (MlirDialectHandle dialect :
       {mlirGetDialectHandle__arith__(), mlirGetDialectHandle__cf__(),
        mlirGetDialectHandle__func__(), mlirGetDialectHandle__llvm__(),
        mlirGetDialectHandle__math__(), mlirGetDialectHandle__memref__(),
        mlirGetDialectHandle__scf__(), mlirGetDialectHandle__vector__()})
    mlirDialectHandleLoadDialect(dialect, wrap(&context));
  context.allowUnregisteredDialects();
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(
      argv[2], ParserConfig(&context, /*verifyAfterParse=*/false));
  if (!module)
    return 1;

  for (int left = std::atoi(argv[3]); left > 0; --left) {
    double wall = milliseconds(CLOCK_MONOTONIC);
    double cpu = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    SymbolTableCollection symbols;
    DataFlowSolver solver;
    if (!load(argv[1], solver, symbols, &context))
      return usage();
    if (failed(solver.initializeAndRun(*module)))
      return 1;
    std::printf("wall_ms=%.2f cpu_ms=%.2f\n",
                milliseconds(CLOCK_MONOTONIC) - wall,
                milliseconds(CLOCK_THREAD_CPUTIME_ID) - cpu);
    if (left > 1)
      continue;

    if (argc > 4) {
      std::error_code error;
      llvm::raw_fd_ostream out(argv[4], error);
      if (error)
        return 1;
      printFacts(out, argv[1], solver, *module);
    }
    std::fflush(stdout);
    std::_Exit(0); // Freeing the module and the solver is not measured.
  }
  return usage();
}
