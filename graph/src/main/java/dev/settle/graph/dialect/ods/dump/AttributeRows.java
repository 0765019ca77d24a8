package dev.settle.graph.dialect.ods.dump;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the rows of attributes and properties, and the entries of the enums that they use. */
final class AttributeRows {
  /** How a format writes an attribute, as in {@code AttributeDefinition}. */
  private record Form(String syntax, String type, String prefix, Optional<Def> cases) {
    Form(String syntax, String type) {
      this(syntax, type, "", Optional.empty());
    }
  }

  private static final Pattern ARRAY = Pattern.compile("Dense(I\\d+|F\\d+|Bool)ArrayAttr");
  private static final Pattern INTEGER = Pattern.compile("u?int(\\d+)_t");
  private static final Map<String, String> BY_STORAGE =
      Map.of(
          "UnitAttr", "unit",
          "StringAttr", "string",
          "SymbolRefAttr", "symbol",
          "FlatSymbolRefAttr", "symbol",
          "TypeAttr", "type",
          "ArrayAttr", "list",
          "DictionaryAttr", "dictionary");

  private final TypeFacts types;
  private final Map<String, Def> byClass = new HashMap<>();
  private final SortedMap<String, Def> enums = new TreeMap<>();

  AttributeRows(JsonNode dump, TypeFacts types) {
    this.types = types;
    for (Def attribute : Def.all(dump, "AttrDef")) {
      byClass.put(attribute.text("cppType"), attribute);
    }
  }

  void attribute(Rows rows, String name, Def attribute) {
    List<Def> chain = attribute.chain("baseAttr");
    Form form = form(attribute, chain);
    write(rows.row("attribute", name), form);
    String byDefault = attribute.text("defaultValue");
    if (attribute.flag("isOptional")) {
      rows.field("presence", "optional");
    } else if (!byDefault.isEmpty()) {
      rows.field("presence", "defaulted");
    }
    rows.field("default", defaultText(form, byDefault));
  }

  void property(Rows rows, String name, Def property) {
    List<Def> chain = property.chain("baseProperty");
    Form form = propertyForm(chain.get(chain.size() - 1));
    if (property.is("OptionalProp") || (chain.size() > 1 && property.is("ArrayProp"))) {
      form = new Form("unknown", "");
    }
    write(rows.row("property", name), form);
    String byDefault = property.text("defaultValue");
    rows.field("presence", byDefault.isEmpty() ? "" : "defaulted");
    rows.field("default", defaultText(form, byDefault));
  }

  private void write(Rows rows, Form form) {
    rows.field("syntax", form.syntax()).field("type", form.type()).field("prefix", form.prefix());
    form.cases().ifPresent(cases -> rows.field("enum", register(cases)));
  }

  private String register(Def cases) {
    String name = cases.text("className");
    Def other = enums.putIfAbsent(name, cases);
    if (other == null || other.equals(cases)) {
      return name;
    }
    enums.put(cases.name(), cases);
    return cases.name();
  }

  private Form form(Def attribute, List<Def> chain) {
    Def base = chain.get(chain.size() - 1);
    if (chain.stream().anyMatch(def -> def.name().equals("SymbolNameAttr"))) {
      return new Form("name", "");
    }
    Optional<Def> integerEnum = chain.stream().filter(AttributeRows::isEnum).findFirst();
    Optional<Def> own =
        chain.stream()
            .filter(def -> def.is("AttrDef"))
            .findFirst()
            .or(() -> Optional.ofNullable(byClass.get(attribute.text("storageType"))))
            .filter(def -> !def.text("mnemonic").isEmpty());
    if (own.isPresent()) {
      return dialectForm(own.get());
    }
    if (integerEnum.isPresent()) {
      Def cases = integerEnum.get();
      return new Form("enum", integerType(cases), "", integerEnum);
    }
    String storage = attribute.simpleName("storageType");
    Matcher array = ARRAY.matcher(storage);
    if (array.matches()) {
      String element = array.group(1).replace("Bool", "I1");
      return new Form("array", element.replace('I', 'i').replace('F', 'f'));
    }
    if (BY_STORAGE.containsKey(storage)) {
      return new Form(BY_STORAGE.get(storage), "");
    }
    String type =
        attribute
            .find("valueType")
            .or(() -> base.find("valueType"))
            .map(types::buildable)
            .orElse("");
    boolean isNumber = List.of("IntegerAttr", "FloatAttr", "BoolAttr").contains(storage);
    return isNumber && !type.isEmpty() ? new Form("number", type) : new Form("any", "");
  }

  private static boolean isEnum(Def def) {
    return def.is("EnumInfo") || def.is("EnumAttrInfo");
  }

  private String integerType(Def cases) {
    return cases.find("valueType").map(types::buildable).orElse("i" + cases.number("bitwidth"));
  }

  private static Form dialectForm(Def attribute) {
    String prefix = "#" + attribute.get("dialect").text("name") + "." + attribute.text("mnemonic");
    Optional<Def> cases = attribute.is("EnumAttr") ? attribute.find("enum") : Optional.empty();
    boolean isBare = cases.isPresent() && attribute.text("assemblyFormat").equals("$value");
    return new Form(isBare ? "keyword" : "body", "", prefix, cases);
  }

  private static Form propertyForm(Def property) {
    if (property.is("EnumProp")) {
      Def cases = property.get("enum");
      if (property.flag("storeInCustomAttribute")) {
        return new Form("unknown", "");
      }
      String keyword = property.text("mnemonic");
      String syntax = keyword.isEmpty() ? "enum" : "named_enum";
      return new Form(syntax, "i" + cases.number("bitwidth"), keyword, Optional.of(cases));
    }
    if (property.name().equals("UnitProp") || property.is("_cls_UnitProp")) {
      return new Form("unit", "");
    }
    String storage = property.text("storageType");
    Matcher integer = INTEGER.matcher(storage);
    if (integer.matches()) {
      return new Form("number", "i" + integer.group(1));
    }
    return switch (storage) {
      case "bool" -> new Form("number", "i1");
      case "std::string" -> new Form("string", "");
      default -> new Form("unknown", "");
    };
  }

  /** Returns the MLIR text of a default that is given in C++, or an empty string. */
  private static String defaultText(Form form, String cpp) {
    if (form.cases().isPresent()) {
      for (Def member : form.cases().get().list("enumerants")) {
        if (member.text("symbol").equals(Def.unqualified(cpp))) {
          return caseText(form, member);
        }
      }
      return "";
    }
    if (form.syntax().equals("number") && form.type().equals("i1")) {
      return cpp.matches("true|false") ? cpp : "";
    }
    if (form.syntax().equals("number") && form.type().matches("[su]?i\\d+|index")) {
      return cpp.matches("0|-?[1-9]\\d*") ? cpp + " : " + form.type() : "";
    }
    return form.syntax().equals("string") && cpp.matches("\"\\w*\"") ? cpp : "";
  }

  private static String caseText(Form form, Def member) {
    return switch (form.syntax()) {
      case "body" -> form.prefix() + "<" + member.text("str") + ">";
      case "keyword" -> form.prefix().replaceFirst("\\.", "<") + " " + member.text("str") + ">";
      default -> member.number("value") + " : " + form.type();
    };
  }

  /** Writes the enums that the rows so far have used. */
  void enums(Rows rows) {
    enums.forEach(
        (name, cases) -> {
          rows.entry("enum", name).rowIfAny("flags", cases.text("separator"));
          for (Def member : cases.list("enumerants")) {
            rows.row("case", member.text("str").isEmpty() ? "\t" : member.text("str"));
            rows.field("value", Long.toString(member.number("value")));
          }
        });
  }
}
