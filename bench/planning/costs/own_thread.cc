// The op OwnThread gives the CPU device that runs it one thread of its own, tied to one core.
//
// A Session runs the ops of all CPU devices on one shared pool, so a device can run several ops at
// once. It prefers a device's own pool if there is one, but no option makes one for a CPU.

#include <sched.h>

#include "tensorflow/core/framework/op.h"
#include "tensorflow/core/framework/op_kernel.h"
#include "tensorflow/core/platform/threadpool.h"

namespace tensorflow {
namespace {

struct DeviceAccess : DeviceBase {
  using DeviceBase::set_tensorflow_device_thread_pool;
};

class OwnThread : public OpKernel {
 public:
  explicit OwnThread(OpKernelConstruction* context) : OpKernel(context) {
    OP_REQUIRES_OK(context, context->GetAttr("core", &core_));
  }

  void Compute(OpKernelContext* context) override {
    // A device does not own its pool, which lives until the process ends.
    auto* pool = new thread::ThreadPool(Env::Default(), "device", 1);
    pool->Schedule([core = core_] {
      cpu_set_t cores;
      CPU_ZERO(&cores);
      CPU_SET(core, &cores);
      sched_setaffinity(0, sizeof(cores), &cores);
    });
    (context->device()->*&DeviceAccess::set_tensorflow_device_thread_pool)(pool);
  }

 private:
  int core_;
};

REGISTER_OP("OwnThread").Attr("core: int").SetIsStateful();
REGISTER_KERNEL_BUILDER(Name("OwnThread").Device(DEVICE_CPU), OwnThread);

}  // namespace
}  // namespace tensorflow
