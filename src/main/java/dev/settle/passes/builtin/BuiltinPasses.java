package dev.settle.passes.builtin;

import dev.settle.passes.PassRegistry;
import dev.settle.passes.builtin.launches.LaunchPasses;
import dev.settle.passes.builtin.support.SymbolDce;
import dev.settle.passes.builtin.tflite.TflitePasses;
import dev.settle.passes.builtin.tpu.TpuPasses;
import dev.settle.passes.builtin.transfers.TransferPasses;
import dev.settle.passes.builtin.variables.VariablePasses;

/** The passes that ship with Settle. */
public final class BuiltinPasses {
  private BuiltinPasses() {}

  /** Returns a new registry that holds them, and to which a caller may add its own. */
  public static PassRegistry registry() {
    PassRegistry registry = new PassRegistry().register(new Sccp()).register(new StripDebugInfo());
    LaunchPasses.all().forEach(registry::register);
    TpuPasses.all().forEach(registry::register);
    VariablePasses.all().forEach(registry::register);
    TransferPasses.all().forEach(registry::register);
    TflitePasses.all().forEach(registry::register);
    return registry.register(new SymbolDce(function -> true));
  }
}
