package dev.settle.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.passes.Pass.Scope;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineSyntaxTest {
  private static final String NESTED =
      """
      module @outer {
        func.func @f() { return }
        func.func @g() { return }
        module @inner { func.func @h() { return } }
      }
      """;

  private final List<String> log = new ArrayList<>();
  private final PassRegistry registry =
      new PassRegistry()
          .register(TestPass.of("anywhere", this::logTargets))
          .register(TestPass.of("on-modules", this::logTargets).on(Scope.MODULE))
          .register(TestPass.of("on-functions", this::logTargets).on(Scope.FUNCTION))
          .register(TestPass.of("options", this::logOptions));

  private void logTargets(PassContext context) {
    context.targets().forEach(op -> log.add(op.attributes().text(Func.SYMBOL_NAME).orElse("")));
  }

  private void logOptions(PassContext context) {
    List.of(TestPass.FLAG, TestPass.COUNT, TestPass.LABEL)
        .forEach(option -> log.add(String.valueOf(context.option(option))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                  | ``
          anywhere                                            | outer
          on-functions                                        | f g
          func.func(anywhere)                                 | f g
          func.func(on-functions, anywhere), on-modules       | f g f g outer
          builtin.module(on-modules)                          | outer
          builtin.module( func.func( anywhere ), anywhere )   | f g outer
          builtin.module(builtin.module(on-functions))        | h
          anywhere,builtin.module(on-modules)                 | outer inner
          builtin.module(any(anywhere))                       | f g inner
          func.func()                                         | ``
          options                                             | false 1 none
          options{}                                           | false 1 none
          options{flag count=-3 label=x}                      | true -3 x
          options { flag=0 label="a, (b}" }                   | false 1 a, (b}
          options{label='a b'},options{label={c d}}           | false 1 a b false 1 c d
          """)
  void aPassGetsTheTargetsAndOptionsThatThePipelineGivesIt(String pipeline, String expected) {
    assertEquals(List.of(), registry.parse(pipeline).run(MlirReader.read(NESTED)).remarks());
    assertEquals(expected, String.join(" ", log));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          on-modlues                | no pass 'on-modlues'; did you mean 'on-modules'?
          functions                 | did you mean 'on-functions'?
          zzz                       | --list-passes
          func.func(on-modules)     | works on a whole module
          func.func(anywhere        | expected ',' or ')' at the end
          anywhere)                 | expected ',' at column 9
          anywhere options          | expected ',' at column 10
          anywhere,                 | expected the name of a pass at the end
          anywhere(flag)            | cannot nest passes in 'anywhere'
          options{flga}             | no option 'flga'; did you mean 'flag'?
          options{zzzzzzz}          | it has flag, count, label
          options{flag=maybe}       | 'flag' takes true or false, not 'maybe'
          options{count}            | 'count' takes a whole number
          options{flag              | expected an option or '}' at the end
          """)
  void aMistakeIsNamed(String pipeline, String expected) {
    String message =
        assertThrows(InputException.class, () -> registry.parse(pipeline)).getMessage();
    assertTrue(message.contains(expected), message);
  }

  @Test
  void nestingPastTheLimitIsRefused() {
    InputException refusal =
        assertThrows(InputException.class, () -> registry.parse("any(".repeat(100_000)));
    assertTrue(refusal.getMessage().contains("limit of 1000"));
  }

  @Test
  void aPassNestedForAModuleThatIsNotThereSaysSo() {
    Pipeline pipeline = registry.parse("anywhere,builtin.module(on-modules)");
    Pipeline.Outcome outcome = pipeline.run(MlirReader.read("module {}"));
    assertEquals(1, outcome.ran());
    assertTrue(outcome.remarks().get(0).message().startsWith("'on-modules' did not run"));
  }
}
