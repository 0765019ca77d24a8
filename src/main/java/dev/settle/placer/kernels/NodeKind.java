package dev.settle.placer.kernels;

import dev.settle.placer.Diagnostics;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Function;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;

/**
 * What the Placer needs to know of an op with its attributes filled in. Many vertices share one.
 *
 * @param id a small number that no other kind of the session has
 * @param type the op's name, or that of the function that it calls by name
 * @param types the device types that have a kernel for it; empty if it is unknown
 * @param runsFunctions whether it is a node of the model that names a function
 * @param fault what is wrong with its attributes
 */
public record NodeKind(
    int id,
    String type,
    Origin origin,
    Set<Category> traits,
    List<DataType> inputs,
    List<DataType> outputs,
    Function<String, Optional<AttrValue>> attributes,
    DeviceTypes types,
    boolean runsFunctions,
    CallKind callKind,
    Optional<String> fault) {

  /** Who defines the op. */
  public enum Origin {
    TENSORFLOW,
    LIBRARY,
    /** It is unknown, and the user says that it runs on the CPU. */
    CUSTOM,
    UNKNOWN
  }

  public boolean is(String op) {
    return type.equals(op);
  }

  public boolean has(Category trait) {
    return traits.contains(trait);
  }

  /** Returns the declared type of a data input, or DT_INVALID. */
  public DataType input(int port) {
    return port >= 0 && port < inputs.size() ? inputs.get(port) : DataType.DT_INVALID;
  }

  /** Returns the declared type of an output, or DT_INVALID. */
  public DataType output(int port) {
    return port >= 0 && port < outputs.size() ? outputs.get(port) : DataType.DT_INVALID;
  }

  /** Returns an attribute, or a value with nothing set. */
  public AttrValue attribute(String name) {
    return attributes.apply(name).orElse(AttrValue.getDefaultInstance());
  }

  /** A generator is placed last, so that it can follow its consumers. */
  public boolean isGenerator() {
    return hasOnlyAnOutput() && !DataTypes.isReference(output(0));
  }

  /** The request of a variable, table or iterator outweighs those of its users. */
  public boolean createsResource() {
    return hasOnlyAnOutput()
        && (output(0) == DataType.DT_RESOURCE || DataTypes.isReference(output(0)));
  }

  private boolean hasOnlyAnOutput() {
    return inputs.isEmpty() && outputs.size() == 1;
  }

  public boolean isMerge() {
    return is("Merge") || is("RefMerge") || is("_XlaMerge");
  }

  public boolean isNextIteration() {
    return is("NextIteration") || is("RefNextIteration");
  }

  /** Returns the op with the attributes that select its kernel, as in {@code Add (T=int32)}. */
  public String describe() {
    Set<String> names = new TreeSet<>();
    for (Kernel kernel : KernelTable.standard().kernels(type)) {
      names.addAll(kernel.constraints().keySet());
    }
    names.add("_kernel");
    StringJoiner text = new StringJoiner(", ", type + " (", ")").setEmptyValue(type);
    for (String name : names) {
      List<String> values = new ArrayList<>(Kernel.spell(attribute(name)));
      values.replaceAll(v -> v.startsWith("DT_") ? DataTypes.name(DataType.valueOf(v)) : v);
      if (!values.isEmpty()) {
        text.add(name + "=" + Diagnostics.abridged(values));
      }
    }
    return text.toString();
  }
}
