package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.tensorflow.registry.OpRegistry;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.RangeTable;
import dev.settle.tensorflow.wire.Wire;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.FullTypeDef;
import org.tensorflow.proto.OpDef;

/**
 * Makes the templates of one model. Each distinct op name, device and attribute gets a number by
 * its bytes and is parsed once, and a template is looked up by the numbers of its parts.
 */
final class Templates {
  /** The places in a key. The attributes follow. */
  private static final int OP = 0;

  private static final int DEVICE = 1;
  private static final int FULL_TYPE = 2;
  private static final int ATTRIBUTES = 3;

  /** In a key, these stand for attributes that are there but may have any value. */
  private static final int ANY_SHARED_NAME = -1;

  private static final int ANY_TENSOR = -2;
  private static final int ANY_CLASS = -4;

  /** Stands for an attribute that is no part of a signature. */
  private static final int IRRELEVANT = -3;

  private final Map<String, OpDef> functions;
  private final RangeTable strings;
  private final RangeTable entries;
  private final List<Text> texts = new ArrayList<>();
  private final List<Attr> attrs = new ArrayList<>();

  /** What each attribute adds to the key of a signature. */
  private final IntArrayList signatureParts = new IntArrayList();

  /** What each attribute adds to a key that leaves out the names of variables. */
  private final IntArrayList unnamedParts = new IntArrayList();

  private final Map<Key, Template> byUnnamedKey = new HashMap<>();
  private final Map<Key, Template> templates = new HashMap<>();
  private final Map<Key, Signature> signatures = new HashMap<>();
  private final Map<String, String> opNames = new HashMap<>();
  private final IntArrayList parts = new IntArrayList();
  private final List<Attr> given = new ArrayList<>();
  private final Map<String, Attribute> converted = new TreeMap<>();
  private final Key current = new Key(parts);
  private final Key currentSignature = new Key(new IntArrayList());
  private final Key currentUnnamed = new Key(new IntArrayList());
  private final int empty;
  private boolean nameFunctions;

  /** A list of numbers. Its hash mixes well, since the numbers are small and close together. */
  private record Key(IntArrayList numbers) {
    Key copy() {
      return new Key(new IntArrayList(numbers.toArray()));
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key that && numbers.equals(that.numbers);
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (int i = 0; i < numbers.size(); i++) {
        hash = (hash + numbers.get(i)) * 0x9E3779B9;
      }
      return hash;
    }
  }

  Templates(byte[] bytes, Map<String, OpDef> functions) {
    this.functions = functions;
    this.strings = new RangeTable(bytes, 0);
    this.entries = new RangeTable(bytes, 0);
    this.empty = string(0, 0);
  }

  /** Returns the template of the node whose fields the cursor is about to step through. */
  Template read(Wire.Cursor field) {
    parts.clear();
    for (int i = 0; i < ATTRIBUTES; i++) {
      parts.add(empty);
    }
    while (field.next()) {
      add(field);
    }
    Template template = templates.get(current);
    if (template == null) {
      template = make();
      templates.put(current.copy(), template);
    }
    return template;
  }

  /** Takes one field of the node. Those that are no part of a template are passed over. */
  private void add(Wire.Cursor field) {
    switch (field.number()) {
      case Fields.NODE_OP -> parts.set(OP, string(field.contentStart, field.fieldEnd));
      case Fields.NODE_DEVICE -> parts.set(DEVICE, string(field.contentStart, field.fieldEnd));
      case Fields.NODE_FULL_TYPE ->
          parts.set(FULL_TYPE, string(field.contentStart, field.fieldEnd));
      case Fields.NODE_ATTRIBUTES -> parts.add(attribute(field.contentStart, field.fieldEnd));
      default -> {}
    }
  }

  /** Returns the op of each template so far, as the file spells it. */
  Set<String> opTypes() {
    Set<String> types = new TreeSet<>();
    for (Signature signature : signatures.values()) {
      types.add(signature.type());
    }
    return types;
  }

  /** Returns whether any template so far names a function. */
  boolean nameFunctions() {
    return nameFunctions;
  }

  private int string(int start, int end) {
    int number = strings.add(start, end);
    if (number == texts.size()) {
      texts.add(Text.of(strings.get(number).text()));
    }
    return number;
  }

  private int attribute(int start, int end) {
    int number = entries.add(start, end);
    if (number == attrs.size()) {
      Attr attr = Attr.parse(entries.get(number));
      attrs.add(attr);
      signatureParts.add(signaturePart(attr, number));
      unnamedParts.add(unnamedPart(attr, number));
    }
    return number;
  }

  private static int signaturePart(Attr attr, int number) {
    return switch (attr.name()) {
      case Attr.SHARED_NAME -> attr.value().hasS() ? ANY_SHARED_NAME : number;
      case "value" -> attr.value().hasTensor() ? ANY_TENSOR : number;
      case Node.COLOCATION, Attr.OUTPUT_SHAPES -> IRRELEVANT;
      default -> number;
    };
  }

  /**
   * Each variable brings a {@code shared_name} and a {@code _class} of its own. A template that
   * differs from an earlier one only in those takes all else from it.
   */
  private Template make() {
    IntArrayList unnamed = currentUnnamed.numbers;
    unnamed.clear();
    given.clear();
    for (int i = 0; i < parts.size(); i++) {
      if (i < ATTRIBUTES) {
        unnamed.add(parts.get(i));
      } else {
        given.add(attrs.get(parts.get(i)));
        unnamed.add(unnamedParts.get(parts.get(i)));
      }
    }
    Template similar = byUnnamedKey.get(currentUnnamed);
    if (similar != null) {
      return similar.withNamesOf(List.copyOf(given));
    }
    Template template = build();
    nameFunctions |= !template.attributes().symbols().isEmpty();
    if (!unnamed.equals(parts)) {
      byUnnamedKey.put(currentUnnamed.copy(), template);
    }
    return template;
  }

  private static int unnamedPart(Attr attr, int number) {
    AttrValue value = attr.value();
    return switch (attr.name()) {
      case Attr.SHARED_NAME -> value.hasS() ? ANY_SHARED_NAME : number;
      case Node.COLOCATION ->
          value.hasList() && value.getList().getFuncCount() == 0 ? ANY_CLASS : number;
      default -> number;
    };
  }

  private Template build() {
    converted.clear();
    for (Attr attr : given) {
      attr.addTo(converted, attr.name());
    }
    Text device = texts.get(parts.get(DEVICE));
    converted.remove(Op.DEVICE);
    if (parts.get(DEVICE) != empty) {
      converted.put(Op.DEVICE, device);
    }
    Signature signature = signature();
    if (signature.isFunction()) {
      converted.put("f", new Attribute.Symbol(signature.type()));
    }
    Type[] resultTypes = new Type[signature.outputTypes().size()];
    for (int i = 0; i < resultTypes.length; i++) {
      resultTypes[i] = Template.resultType(signature, given, i);
    }
    Attr colocation = Attr.find(given, Node.COLOCATION);
    int fullType = parts.get(FULL_TYPE);
    return new Template(
        opName(signature),
        signature,
        device.text(),
        colocation == null ? List.of() : colocation.labels(),
        List.copyOf(given),
        Attributes.of(converted),
        List.of(resultTypes),
        fullType == empty ? null : strings.get(fullType).parse(FullTypeDef.parser()));
  }

  private String opName(Signature signature) {
    String type = signature.isFunction() ? "LegacyCall" : signature.type();
    return opNames.computeIfAbsent(type, Node.DIALECT::concat);
  }

  private Signature signature() {
    IntArrayList relevant = currentSignature.numbers;
    relevant.clear();
    for (int i = ATTRIBUTES; i < parts.size(); i++) {
      int part = signatureParts.get(parts.get(i));
      if (part != IRRELEVANT) {
        relevant.add(part);
      }
    }
    // Writers put the entries of a map in any order.
    relevant.sortThis().add(parts.get(OP));
    Signature signature = signatures.get(currentSignature);
    if (signature == null) {
      String type = texts.get(parts.get(OP)).text();
      OpDef function = functions.get(type);
      OpDef definition =
          function == null ? OpRegistry.standard().find(type).orElse(null) : function;
      signature =
          new Signature(signatures.size(), type, definition, function != null, List.copyOf(given));
      signatures.put(currentSignature.copy(), signature);
    }
    return signature;
  }
}
