// Prints the kernels that XLA has for a CPU and a GPU, as rows of the kernel table.
#include <iostream>
#include <set>
#include <string>

#include "absl/strings/str_join.h"
#include "tensorflow/compiler/tf2xla/xla_op_registry.h"
#include "tensorflow/core/framework/kernel_def.pb.h"

namespace tf = tensorflow;

// The GPU backend allows strings for these two ops only.
static bool AllowStrings(tf::KernelDef* kernel) {
  if (kernel->op() == "Const" || kernel->op() == "Assert") {
    auto* types = kernel->mutable_constraint(0)->mutable_allowed_values()->mutable_list();
    types->add_type(tf::DT_STRING);
  }
  return true;
}

static std::string Constraints(const tf::KernelDef& kernel) {
  std::set<std::string> constraints;
  for (const auto& constraint : kernel.constraint()) {
    std::set<std::string> types;
    for (int type : constraint.allowed_values().list().type()) {
      types.insert(tf::DataType_Name(static_cast<tf::DataType>(type)));
    }
    constraints.insert(constraint.name() + "=" + absl::StrJoin(types, ","));
  }
  return absl::StrJoin(constraints, ";");
}

int main() {
  // A CPU build has XLA's ops, but not the backend that makes GPU kernels of them.
  tf::XlaBackendRegistrar gpu(tf::DEVICE_GPU_XLA_JIT, tf::kGpuAllTypes, AllowStrings);
  tf::XlaOpRegistry::RegisterCompilationKernels();
  for (const char* device : {tf::DEVICE_CPU_XLA_JIT, tf::DEVICE_GPU_XLA_JIT}) {
    for (const tf::KernelDef* kernel : tf::XlaOpRegistry::DeviceKernels(device, true)) {
      std::cout << kernel->op() << "\t" << device << "\t" << kernel->priority() << "\t"
                << kernel->label() << "\t" << Constraints(*kernel) << "\t\n";
    }
  }
}
