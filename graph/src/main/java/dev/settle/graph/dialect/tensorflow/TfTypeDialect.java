package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Type;
import dev.settle.graph.dialect.Dialect;

/** TensorFlow's element types. It has no ops. */
public final class TfTypeDialect implements Dialect {

  /** Makes the dialect. It has no state. */
  public TfTypeDialect() {}

  @Override
  public String namespace() {
    return "tf_type";
  }

  @Override
  public boolean defines(String opName) {
    return false;
  }

  @Override
  public boolean isResource(Type.Named type) {
    return type.text().startsWith("!tf_type.resource");
  }

  @Override
  public boolean isReference(Type.Named type) {
    return type.text().endsWith("ref");
  }

  @Override
  public boolean ignoresBlanks() {
    return true;
  }
}
