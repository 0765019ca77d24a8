// Prints what XLA's auto-clustering knows of each op, as rows of op, trait and value.
#include <iostream>
#include <memory>
#include <string>

#include "tensorflow/compiler/jit/compilability_check_util.h"
#include "tensorflow/compiler/tf2xla/resource_operation_table.h"
#include "tensorflow/compiler/tf2xla/xla_op_registry.h"

namespace tf = tensorflow;
using Checker = tf::RecursiveCompilabilityChecker;

static void Print(const std::string& op, const char* trait, const std::string& value) {
  std::cout << op << "\t" << trait << "\t" << value << "\n";
}

static const char* AccessName(tf::XlaResourceOpKind kind) {
  switch (kind) {
    case tf::XlaResourceOpKind::kRead:
      return "read";
    case tf::XlaResourceOpKind::kWrite:
      return "write";
    case tf::XlaResourceOpKind::kReadWrite:
      return "read_write";
  }
  std::abort();
}

static void PrintRegistered(const tf::OpDef& op) {
  const auto* constant = tf::XlaOpRegistry::CompileTimeConstantInputArgNames(op.name());
  for (const auto& input : op.input_arg()) {
    if (constant != nullptr && constant->count(input.name()) > 0) {
      Print(op.name(), "constant_input", input.name());
    }
  }
  if (tf::XlaOpRegistry::IsMetadataOp(op.name())) Print(op.name(), "metadata", "");
  if (const auto* resource = tf::GetResourceOpInfoForOp(op.name())) {
    Print(op.name(), "access", AccessName(resource->kind()));
  }
}

// The checker's lists are private code, so it is asked about a node that has only its op.
static void PrintDenials(const tf::OpDef& op, const Checker& checker) {
  tf::NodeDef definition;
  definition.set_op(op.name());
  tf::Node node;
  node.props_ = std::make_shared<tf::NodeProperties>(&op, definition, tf::DataTypeVector(),
                                                     tf::DataTypeVector());
  const std::pair<const char*, bool> reasons[] = {
      {"check", checker.IsAssertOrCheckNumerics(op.name())},
      {"inaccurate", checker.OpIsInaccurate(node)},
      {"random", checker.IsStatefulRandomOp(op.name())},
      {"slow", checker.OpIsSlow(node)},
      {"stack", checker.IsStackOp(node)},
      {"tensor_array", checker.IsTensorArrayOp(node)}};
  for (const auto& [reason, holds] : reasons) {
    if (holds) Print(op.name(), "deny", reason);
  }
}

int main() {
  tf::XlaOpRegistry::RegisterCompilationKernels();
  const Checker checker(Checker::OperationFilter(), tf::DeviceType(tf::DEVICE_CPU_XLA_JIT));
  tf::OpList ops;
  tf::OpRegistry::Global()->Export(true, &ops);
  for (const tf::OpDef& op : ops.op()) {
    PrintRegistered(op);
    PrintDenials(op, checker);
  }
  // The checker compares with these names in the middle of its work, where it cannot be asked.
  for (const char* op : {"CollectiveReduceV2", "ControlTrigger", "SymbolicGradient", "Unique"}) {
    Print(op, "deny", "named");
  }
}
