package dev.settle.planning.comparison;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.StringReader;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

class FiguresTest {
  private static final Cell FAILED = new Cell(List.of(), List.of(), 0, 1, 0);
  private static final Cell INFEASIBLE = new Cell(List.of(), List.of(), 1, 0, 0);
  private static final Cell PENDING = new Cell(List.of(), List.of(), 0, 0, 1);
  private static final String BEST = "class=\"best\"";

  private List<String> methods = List.of("a", "b");
  private Conditions conditions = new Conditions("The setup.", 9, 9);
  private final Map<String, String> files = new HashMap<>();

  @Test
  void aMethodThatLacksAPlanOnSomeGraphsIsNotRanked() throws Exception {
    draw(graph("g1", ok(1), ok(8)), graph("g2", FAILED, ok(3)), graph("g3", INFEASIBLE, ok(3)));

    assertHas("latency.md", "| Problems solved |  | 1 of 3 | 3 of 3 |");
    assertHas("latency.md", "| Ratio to the best |  | not ranked | **2** |");
    assertEquals(List.of("not ranked: solves 1 of 3", "2"), texts("summary.svg", "figure"));
    assertEquals(1, elements("summary.svg", "rect", "best").size());
    assertEquals(0, elements("summary.svg", "rect", "bar").size());
  }

  @Test
  void aLuckySeedDoesNotWin() throws Exception {
    draw(graph("g", new Cell(List.of(1.0), List.of(0.5), 1, 1, 0), ok(4, 5, 6)));

    assertHas("latency.md", "| 1 (1 of 3 seeds; 1 infeasible, 1 failed) | **5 \u00b1 1** |");
    assertEquals(1, elements("latency.svg", "rect", "partial").size());
    assertEquals(List.of("a (0 of 1)", "b (1 of 1)"), texts("profile-latency.svg", "legend"));
  }

  @Test
  void aFailedRunIsNotAnInfeasibleOne() throws Exception {
    draw(graph("g", FAILED, INFEASIBLE));

    assertEquals(List.of("failed", "infeasible"), texts("latency.svg", "figure"));
    assertHas("latency.md", "| failed | infeasible |");
    assertHas("summary.svg", "Ratios cover 0 of 1 problems; on 1, no method has a plan");
  }

  @Test
  void anUnfinishedSweepSaysSoAndHasNoWinner() {
    conditions = new Conditions("The setup.", 3, 4);
    draw(graph("g1", ok(1), ok(2)), graph("g2", ok(50), PENDING));

    files.forEach(
        (name, text) -> {
          assertTrue(text.contains("Unfinished sweep: 3 of 4 runs are done."), name);
          assertFalse(
              text.contains(BEST) || text.contains("**1") || text.contains("textbf{1"), name);
        });
    assertHas("latency.md", "| 50 | not run |");
    assertHas("latency.md", "| Problems solved |  | 1 of 1 | 1 of 1 |");
  }

  @Test
  void figuresThatReadTheSameTieAndZeroBeatsAllElse() {
    draw(graph("g1", ok(3), ok(3.0000001)), graph("g2", ok(0), ok(2)));

    assertHas("latency.md", "| **3** | **3** |");
    assertHas("latency.md", "| Ratio to the best |  | **1** | infinite |");
    files.forEach(
        (name, text) -> assertFalse(text.contains("NaN") || text.contains("Infinity"), name));
  }

  @Test
  void theTimeIsAMeanOnlyIfEveryRunHasOne() {
    draw(
        graph(
            "g",
            new Cell(List.of(1.0, 1.0), List.of(1.0, 2.0), 0, 0, 0),
            new Cell(List.of(1.0, 1.0), List.of(1.0), 0, 0, 0)));

    assertHas("latency.md", "| Time to plan (s) |  | 1.5 | not recorded |");
  }

  @Test
  void barsAreToTheScaleOfALabelledAxis() throws Exception {
    draw(graph("g", ok(20), ok(50)));

    assertEquals(
        List.of("0", "10", "20", "30", "40", "50", "latency (ms)"), texts("latency.svg", "tick"));
    Element tickOf20 = (Element) elements("latency.svg", "text", "tick").get(2).getFirstChild();
    Element bar = elements("latency.svg", "rect", "best").get(0);
    assertEquals(number(tickOf20, "x"), number(bar, "x") + number(bar, "width"), 0.1);
    for (String chart : List.of("latency.svg", "profile-latency.svg", "summary.svg")) {
      assertTrue(String.join("", texts(chart, "caption")).endsWith("The setup."), chart);
    }
  }

  @Test
  void aProfileStepsUpAtEachRatioAndCountsWhatIsUnsolved() throws Exception {
    draw(
        graph("g1", ok(1), ok(2)),
        graph("g2", ok(4), ok(1)),
        graph("g3", ok(3), FAILED),
        graph("g4", FAILED, FAILED));

    // The axis runs from 1 at x = 76 to 8 at x = 496, and 100% is 300 above y = 352.
    List<Element> curves = elements("profile-latency.svg", "path", "curve");
    assertEquals("M76 202.0H356.0V127.0H496", curves.get(0).getAttribute("d"));
    assertEquals("M76 277.0H216.0V202.0H496", curves.get(2).getAttribute("d"));
  }

  @Test
  void longNamesAreWrappedWholeAndStayInThePicture() throws Exception {
    String title = "W".repeat(150) + " / \u4e2d\u6587".repeat(40);
    methods =
        IntStream.range(0, 30).mapToObj(i -> "exec:python3 " + "long_name/".repeat(9) + i).toList();
    draw(graph(title, Collections.nCopies(30, ok(1)).toArray(Cell[]::new)));

    assertTrue(texts("latency.svg", "title").contains(title));
    assertEquals(methods, texts("summary.svg", "name"));
    for (String chart : List.of("latency.svg", "profile-latency.svg", "summary.svg")) {
      double height = number(parse(chart), "height");
      for (Element line : elements(chart, "tspan", "")) {
        boolean endsAtX = ((Element) line.getParentNode()).getAttribute("class").equals("name");
        double width = Svg.width(line.getTextContent().strip());
        double left = number(line, "x") - (endsAtX ? width : 0);
        assertTrue(
            left >= 0 && left + width <= Svg.WIDTH && number(line, "y") < height,
            line.getTextContent());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '\'',
      textBlock =
          """
          a|b_c*d         -> a\\|b\\_c\\*d             -> a\\textbar{}b\\_c*d
          <b>&            -> &lt;b&gt;&amp;          -> \\textless{}b\\textgreater{}\\&
          [x](y) $5%      -> \\[x\\](y) \\$5%          -> {[}x{]}(y) \\$5\\%
          \\input{x}#     -> \\\\input{x}#            -> \\textbackslash{}input\\{x\\}\\#
          a--b^~          -> a--b^\\~                -> a-\\kern0pt{}-b\\textasciicircum{}\\textasciitilde{}
          \u00f6\u03b2\u4e2d -> \u00f6\u03b2\u4e2d   -> \\"{o}$\\beta${[}U+4E2D{]}\\allowbreak{}
          """)
  void namesStayText(String name, String markdown, String latex) {
    draw(graph(name, ok(1), ok(2)));

    assertHas("latency.md", "| " + markdown + " (ms) |");
    assertHas("latency.tex", "\\raggedright " + latex + " (ms) &");
  }

  @Test
  void aLargeLatexTableContinuesInFurtherFloats() {
    methods = IntStream.range(0, 6).mapToObj(i -> "m" + i).toList();
    Cell[] cells = Collections.nCopies(6, ok(1)).toArray(Cell[]::new);
    draw(IntStream.range(0, 40).mapToObj(i -> graph("g" + i, cells)).toArray(Instance[]::new));

    assertEquals(4, count("latency.tex", "\\begin{table}"));
    assertEquals(2, count("latency.tex", " g39 (ms) &"));
    assertEquals(2, count("latency.tex", "Problems solved"));
  }

  private static Cell ok(double... values) {
    return new Cell(
        Arrays.stream(values).boxed().toList(), Collections.nCopies(values.length, 0.5), 0, 0, 0);
  }

  private static Instance graph(String name, Cell... cells) {
    return new Instance(name, true, OptionalDouble.of(0), List.of(cells));
  }

  private void draw(Instance... instances) {
    List<Comparison> comparisons = List.of(new Comparison("latency", methods, List.of(instances)));
    files.putAll(Figures.charts(comparisons, conditions));
    files.putAll(Figures.tables(comparisons, conditions));
  }

  private void assertHas(String file, String part) {
    assertTrue(files.get(file).contains(part), files.get(file));
  }

  private long count(String file, String part) {
    return files.get(file).lines().filter(line -> line.contains(part)).count();
  }

  private Element parse(String file) throws Exception {
    InputSource source = new InputSource(new StringReader(files.get(file)));
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(source)
        .getDocumentElement();
  }

  private List<Element> elements(String file, String tag, String style) throws Exception {
    NodeList all = parse(file).getElementsByTagName(tag);
    return IntStream.range(0, all.getLength())
        .mapToObj(i -> (Element) all.item(i))
        .filter(element -> element.getAttribute("class").equals(style))
        .toList();
  }

  private List<String> texts(String file, String style) throws Exception {
    return elements(file, "text", style).stream().map(Element::getTextContent).toList();
  }

  private static double number(Element element, String attribute) {
    return Double.parseDouble(element.getAttribute(attribute));
  }
}
