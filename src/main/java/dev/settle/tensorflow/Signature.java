package dev.settle.tensorflow;

import dev.settle.graph.Type;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;

/**
 * An op's definition with a node's attributes filled in.
 *
 * <p>Nodes of a model share one instance if they have the same op and attributes, apart from the
 * values of {@code _class}, {@code _output_shapes}, {@code shared_name} and a tensor. So whatever
 * follows from the op and its types, such as its kernels, can be cached by {@link #id}.
 */
public final class Signature {
  /** The longest list of inputs or outputs that an attribute can declare. */
  static final int LONGEST_LIST = 1 << 20;

  private final int id;
  private final String type;
  private final @Nullable OpDef definition;
  private final boolean isFunction;
  private final List<Attr> attributes;
  private final List<DataType> inputTypes = new ArrayList<>();
  private final List<DataType> outputTypes = new ArrayList<>();
  private final IntArrayList inputEnds = new IntArrayList();
  private final IntArrayList outputEnds = new IntArrayList();
  private final boolean hasKnownInputs;
  private final boolean hasKnownOutputs;

  Signature(
      int id, String type, @Nullable OpDef definition, boolean isFunction, List<Attr> attributes) {
    this.id = id;
    this.type = type;
    this.definition = definition;
    this.isFunction = isFunction;
    this.attributes = attributes;
    hasKnownInputs =
        definition != null && expand(definition.getInputArgList(), inputTypes, inputEnds);
    hasKnownOutputs =
        definition != null && expand(definition.getOutputArgList(), outputTypes, outputEnds);
  }

  /** Returns a small number that no other signature of the model has. They count from 0. */
  public int id() {
    return id;
  }

  /** Returns the node's {@code op} as written: {@code MatMul}, or the name of a function. */
  public String type() {
    return type;
  }

  /** Returns the definition of the op or function, unless the op is unknown. */
  public Optional<OpDef> definition() {
    return Optional.ofNullable(definition);
  }

  /** Returns whether {@link #type} names a function of the model's library. */
  public boolean isFunction() {
    return isFunction;
  }

  /** Returns the declared type of each data input. One that cannot be told is DT_INVALID. */
  public List<DataType> inputTypes() {
    return Collections.unmodifiableList(inputTypes);
  }

  /** Returns the declared type of each output. One that cannot be told is DT_INVALID. */
  public List<DataType> outputTypes() {
    return Collections.unmodifiableList(outputTypes);
  }

  /** Returns the declared type of one data input, or DT_INVALID if none is declared. */
  public DataType inputType(int index) {
    return index < inputTypes.size() ? inputTypes.get(index) : DataType.DT_INVALID;
  }

  /** Returns the declared type of one output, or DT_INVALID if none is declared. */
  public DataType outputType(int index) {
    return index < outputTypes.size() ? outputTypes.get(index) : DataType.DT_INVALID;
  }

  /** Returns the part of the definition that declares a data input. */
  public Optional<ArgDef> inputArgument(int index) {
    int position = argumentAt(inputEnds, index);
    return definition().filter(op -> position >= 0).map(op -> op.getInputArg(position));
  }

  /** Returns the part of the definition that declares an output. */
  public Optional<ArgDef> outputArgument(int index) {
    int position = argumentAt(outputEnds, index);
    return definition().filter(op -> position >= 0).map(op -> op.getOutputArg(position));
  }

  /** Returns the element type of an output, even if it is newer than {@link DataType}. */
  Type outputElement(int index) {
    DataType known = outputType(index);
    if (known != DataType.UNRECOGNIZED) {
      return DataTypes.element(known);
    }
    ArgDef argument = outputArgument(index).orElseThrow();
    AttrValue list = value(argument.getTypeListAttr());
    if (list != null) {
      int position = index - outputStart(argumentAt(outputEnds, index));
      return DataTypes.element(list.getList().getTypeValue(position));
    }
    AttrValue named = value(argument.getTypeAttr());
    int number = named == null ? argument.getTypeValue() : named.getTypeValue();
    return DataTypes.element(argument.getIsRef() ? DataTypes.reference(number) : number);
  }

  int inputCount() {
    return inputTypes.size();
  }

  /** Returns whether the op is known and its attributes say how many inputs it has. */
  boolean hasKnownInputs() {
    return hasKnownInputs;
  }

  /** Returns whether the op is known and its attributes say how many outputs it has. */
  boolean hasKnownOutputs() {
    return hasKnownOutputs;
  }

  /** Returns the first output that the definition's output at {@code position} stands for. */
  int outputStart(int position) {
    return position == 0 ? 0 : outputEnds.get(position - 1);
  }

  /** Returns the default of an attribute, if the op defines one. */
  @Nullable AttrValue defaultOf(String name) {
    if (definition != null) {
      for (OpDef.AttrDef attribute : definition.getAttrList()) {
        if (attribute.hasDefaultValue() && attribute.getName().equals(name)) {
          return attribute.getDefaultValue();
        }
      }
    }
    return null;
  }

  private static int argumentAt(IntArrayList ends, int index) {
    for (int position = 0; position < ends.size(); position++) {
      if (index < ends.get(position)) {
        return position;
      }
    }
    return -1;
  }

  /** Lists the types of the arguments. Stops, and returns false, at a list of unknown length. */
  private boolean expand(List<ArgDef> arguments, List<DataType> types, IntArrayList ends) {
    for (ArgDef argument : arguments) {
      List<DataType> declared = typesOf(argument);
      if (declared == null) {
        return false;
      }
      for (DataType one : declared) {
        types.add(argument.getIsRef() ? DataTypes.reference(one) : one);
      }
      ends.add(types.size());
    }
    return true;
  }

  private @Nullable List<DataType> typesOf(ArgDef argument) {
    if (!argument.getTypeListAttr().isEmpty()) {
      AttrValue list = value(argument.getTypeListAttr());
      return list == null || list.hasPlaceholder() ? null : list.getList().getTypeList();
    }
    AttrValue named = value(argument.getTypeAttr());
    DataType element = named == null ? argument.getType() : named.getType();
    if (argument.getNumberAttr().isEmpty()) {
      return List.of(element);
    }
    AttrValue count = value(argument.getNumberAttr());
    if (count == null || !count.hasI() || count.getI() < 0 || count.getI() > LONGEST_LIST) {
      return null;
    }
    return Collections.nCopies((int) count.getI(), element);
  }

  private @Nullable AttrValue value(String name) {
    Attr given = Attr.find(attributes, name);
    return given == null ? defaultOf(name) : given.value();
  }
}
