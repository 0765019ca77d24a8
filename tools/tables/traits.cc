// Prints the classes of ops that TensorFlow's Placer treats specially. No C or Python API has them.
#include <iostream>
#include <string>

#include "tensorflow/core/common_runtime/input_colocation_exemption_registry.h"
#include "tensorflow/core/framework/dataset.h"
#include "tensorflow/core/framework/op.h"
#include "tensorflow/core/graph/graph.h"

using tensorflow::Node;

static std::string NodeClass(const std::string& op) {
  switch (Node::GetNodeClassForOp(op)) {
    case Node::NC_METADATA:
      return "metadata";
    case Node::NC_IDENTITY:
      return "identity";
    case Node::NC_RETVAL:
      return "retval";
    case Node::NC_SWITCH:
    case Node::NC_MERGE:
    case Node::NC_ENTER:
    case Node::NC_EXIT:
    case Node::NC_NEXT_ITERATION:
      return "control_flow";
    case Node::NC_PARTITIONED_CALL:
    case Node::NC_SYMBOLIC_GRADIENT:
      return "call";
    default:
      return "";
  }
}

int main() {
  for (const auto& op : tensorflow::InputColocationExemptionRegistry::Global()->Get()) {
    std::cout << op << "\texempt\n";
  }
  tensorflow::OpList ops;
  tensorflow::OpRegistry::Global()->Export(/*include_internal=*/true, &ops);
  for (const auto& op : ops.op()) {
    if (tensorflow::data::DatasetOpKernel::IsDatasetOp(op)) {
      std::cout << op.name() << "\tdataset\n";
    }
    if (const std::string trait = NodeClass(op.name()); !trait.empty()) {
      std::cout << op.name() << "\t" << trait << "\n";
    }
  }
}
