package dev.settle.graph.flow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes down what an op's flow declares, a line for each edge: {@code enter if %p: %a>%x}. */
public final class Described implements Edges {
  private static final String PRELUDE =
      """
      func.func private @declared(i32) -> i32
      func.func private @f(%fx: i32) -> i32 { %fy = arith.constant 1 : i32 return %fy : i32 }
      func.func private @g(%gx: i32) -> i32 { %gy = arith.constant 2 : i32 return %gy : i32 }
      func.func @main(%a: i32, %b: i32, %p: i1, %n: index) {
      """;

  private final Op op;
  private final List<StringBuilder> lines = new ArrayList<>();

  private Described(Op op) {
    this.op = op;
  }

  /** Returns the lines for {@code op}, which are none if its kind has no flow. */
  public static List<String> flowOf(Op op) {
    Described edges = new Described(op);
    FlowTable.of(op.graph()).get(op).ifPresent(flow -> flow.describe(op, edges));
    return edges.lines.stream().map(StringBuilder::toString).toList();
  }

  /**
   * Checks the flow of the first op in {@code text}. It may use the numbers {@code %a} and {@code
   * %b}, the flag {@code %p} and the index {@code %n}. {@code @f} takes {@code %fx} and returns
   * {@code %fy}, {@code @g} does likewise, and {@code @declared} has no body.
   */
  static void assertFlow(String text, String... lines) {
    Func main = MlirReader.read(PRELUDE + text + "\nreturn }").function("main").orElseThrow();
    assertEquals(List.of(lines), flowOf(main.entry().first().orElseThrow()));
  }

  @Override
  public Edge enter(Op from, Block to, Guard when) {
    int region = to.owner().regions().indexOf(to.region());
    String target = Func.of(to.owner()).map(Func::toString).orElse("region " + region);
    return edge(
        "enter " + (to.isEntry() ? target : "block " + to.region().blocks().indexOf(to)), when);
  }

  @Override
  public Edge leave(Op from, Guard when) {
    return edge("leave", when);
  }

  private Edge edge(String head, Guard when) {
    StringBuilder line = note(head);
    if (when instanceof Guard.Test test) {
      line.append(" if ").append(test.value()).append(test.member() ? " in " : " not in ");
      line.append(test.cases());
    }
    line.append(':');
    return new Edge() {
      @Override
      public Edge carry(Use operand, Value target) {
        return carry(operand.value(), target);
      }

      @Override
      public Edge carry(Value source, Value target) {
        line.append(' ').append(source).append('>').append(target);
        return this;
      }
    };
  }

  @Override
  public Optional<Func> callee(Attribute.Symbol symbol) {
    return Func.resolve(op, symbol).filter(Func::hasBody);
  }

  @Override
  public void callsUnseenCode() {
    note("calls unseen code");
  }

  @Override
  public void alsoReads(List<Use> operands) {
    note("reads " + operands.stream().map(Use::value).toList());
  }

  @Override
  public void runsOnArrival(Block block) {
    note("runs on arrival");
  }

  @Override
  public void needsAnyOf(List<Use> operands) {
    note("needs any of " + operands.stream().map(Use::value).toList());
  }

  private StringBuilder note(String text) {
    StringBuilder line = new StringBuilder(text);
    lines.add(line);
    return line;
  }
}
