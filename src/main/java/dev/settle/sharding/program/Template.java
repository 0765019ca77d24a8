package dev.settle.sharding.program;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.sharding.Sharding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all copies of a function have in common. It is worked out once, however many there are. */
final class Template {
  /** A value of the function. Its position in {@link #locals} is its local number. */
  static final class Local {
    /** The user's value, or nothing for the result of an added reshape. */
    final @Nullable Value source;

    final Type type;

    /** The position among all of the function's values, with those inside reducers. */
    final int index;

    @Nullable Sharding annotation;

    /** The op that defines it, if each user gets a copy of that op. */
    @Nullable Node copied;

    Local(@Nullable Value source, Type type, int index) {
      this.source = source;
      this.type = type;
      this.index = index;
    }

    boolean isScalar() {
      return Draft.isScalar(type);
    }
  }

  /** A call, and the template of its callee. */
  record Call(Op op, Template callee) {}

  final Func function;
  final List<Local> locals = new ArrayList<>();

  /** The calls in text order, with those inside reducers. */
  final List<Call> calls = new ArrayList<>();

  List<Node> body = List.of();

  /** The call that Shardy leaves the function itself to. It takes callees before their callers. */
  @Nullable Op firstCall;

  /** Whether a call on constant expressions is one too. */
  boolean keepsConstants;

  /** How many ops and values one copy has, with the copies of its callees. */
  long size;

  /** How deeply regions and calls nest in it. */
  int height;

  Template(Func function) {
    this.function = function;
  }
}
