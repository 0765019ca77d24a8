package dev.settle.report.program;

import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static dev.settle.report.drawing.Drawing.NONE;

import dev.settle.facts.Answer;
import dev.settle.facts.Survey;
import dev.settle.facts.Survey.Sheet;
import dev.settle.facts.Trail;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.Drawing.Box;
import dev.settle.report.drawing.Drawing.Place;
import dev.settle.report.drawing.DrawingJson;
import dev.settle.report.drawing.PrivateFolders;
import dev.settle.report.drawing.SentenceTable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * The tables that a {@link Survey} adds to the drawing of its program, which {@code answers.js}
 * reads. Each step is stored once, with the one before it, so the page grows with the program and
 * not with the length of its chains.
 */
public final class AnswerTables implements Drawing.Appendix {
  /** A set that grows along a chain would otherwise make the page quadratic. */
  private static final int LONGEST_FACT = 1000;

  /** A value that {@code analyze} lists. A control value has no tensor. */
  private record Subject(Value value, int box, int tensor) {}

  /** An answer about a subject or, if that is {@link Drawing#NONE}, about the box's op. */
  private record AnswerRow(int sheet, int box, int subject, Answer answer) {}

  private record Remark(int answer, String text) {}

  private record ChainRow(int answer, String heading, int lastStep) {}

  private record Step(int previous, int box, int sentence) {}

  private final Survey survey;
  private final ProgramSketch sketch;
  private final Drawing drawing;
  private final PrivateFolders folders;
  private final List<Subject> subjects = new ArrayList<>();

  /** The values that the short form of an island hides. Search leads from each to its tensor. */
  private final List<Subject> aliases = new ArrayList<>();

  private final List<AnswerRow> answers = new ArrayList<>();
  private final List<Remark> remarks = new ArrayList<>();
  private final List<ChainRow> chains = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private final List<Integer> deadBoxes = new ArrayList<>();
  private final SentenceTable sentences = new SentenceTable();
  private final ObjectIntHashMap<Trail> stepsByTrail = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Trail.Stop> sentencesByStop = new ObjectIntHashMap<>();
  private final Map<String, String> shortFacts = new HashMap<>();

  private AnswerTables(Survey survey) {
    this.survey = survey;
    this.sketch = new ProgramSketch(survey.program(), survey.table().solution());
    this.drawing = sketch.drawing();
    this.folders = new PrivateFolders(survey.program().graph());
  }

  /** Draws the program of a survey with its answers. */
  public static Drawing draw(Survey survey) {
    AnswerTables tables = new AnswerTables(survey);
    tables.addSubjects();
    for (int sheet = 0; sheet < survey.sheets().size(); sheet++) {
      tables.addSheet(sheet);
    }
    tables.drawing.appendices.add(tables);
    return tables.drawing;
  }

  private void addSubjects() {
    for (Value value : survey.table().values()) {
      int box = sketch.boxOf(value);
      if (box != NONE) {
        List<Subject> table = sketch.isUnnamedInIsland(value) ? aliases : subjects;
        table.add(new Subject(value, box, sketch.tensorOf(value)));
      }
    }
    for (Op op : sketch.drawnOps()) {
      if (!survey.table().solution().isReachable(op)) {
        deadBoxes.add(sketch.boxOf(op));
      }
    }
  }

  private void addSheet(int number) {
    Sheet sheet = survey.sheets().get(number);
    int first = answers.size();
    for (int row = 0; row < subjects.size(); row++) {
      Answer answer = sheet.ofValues().get(subjects.get(row).value());
      if (answer != null) {
        add(new AnswerRow(number, subjects.get(row).box(), row, answer));
      }
    }
    List<AnswerRow> ofValues = answers.subList(first, answers.size());
    if (!ofValues.isEmpty()
        && ofValues.stream().allMatch(it -> it.answer().devices().isPresent())) {
      addDeviceView(sheet.analysis(), ofValues);
    }
    for (Op op : sketch.drawnOps()) {
      Answer answer = sheet.ofOps().get(op);
      if (answer != null) {
        add(new AnswerRow(number, sketch.boxOf(op), NONE, answer));
      }
    }
  }

  /** An op with no tensor, such as a store, has no {@code location} but the device it asks for. */
  private void addDeviceView(String analysis, List<AnswerRow> rows) {
    Map<Integer, DeviceSet> byBox = new HashMap<>();
    for (AnswerRow row : rows) {
      if (subjects.get(row.subject()).tensor() != NONE) {
        byBox.merge(row.box(), row.answer().devices().orElseThrow(), DeviceSet::union);
      }
    }
    drawing.views.add(analysis);
    for (int number = 0; number < drawing.boxes.size(); number++) {
      Box box = drawing.boxes.get(number);
      DeviceSet devices = byBox.get(number);
      Place withoutTensor = analysis.equals(LOCATION.name()) ? box.request() : Place.NOWHERE;
      drawing.boxes.set(
          number, box.alsoAt(devices == null ? withoutTensor : sketch.place(devices)));
    }
  }

  private void add(AnswerRow row) {
    int answer = Drawing.append(answers, row);
    Answer.Reasons reasons = row.answer().reasons();
    reasons.remarks().forEach(text -> remarks.add(new Remark(answer, folders.removeFrom(text))));
    for (Answer.Chain chain : reasons.chains()) {
      int last = chain.trail().map(this::stepOf).orElse(NONE);
      chains.add(new ChainRow(answer, folders.removeFrom(chain.heading()), last));
    }
  }

  /** Returns the step for a trail, after adding those before it that are not there yet. */
  private int stepOf(Trail last) {
    Deque<Trail> missing = new ArrayDeque<>();
    Trail known = last;
    while (known != null && !stepsByTrail.containsKey(known)) {
      missing.push(known);
      known = known.previous().orElse(null);
    }
    int previous = known == null ? NONE : stepsByTrail.get(known);
    for (Trail trail : missing) {
      Trail.Stop stop = trail.stop();
      int sentence =
          sentencesByStop.getIfAbsentPut(
              stop, () -> sentences.add(folders.removeFrom(stop.text())));
      previous = Drawing.append(steps, new Step(previous, boxOf(stop), sentence));
      stepsByTrail.put(trail, previous);
    }
    return previous;
  }

  /** A function has no box, so a step at its boundary goes to the argument. */
  private int boxOf(Trail.Stop stop) {
    int box = sketch.boxOf(stop.op());
    return box == NONE ? stop.value().map(sketch::boxOf).orElse(NONE) : box;
  }

  @Override
  public void write(DrawingJson json) throws IOException {
    json.table("analyses", survey.sheets()).text("name", Sheet::analysis).end();
    json.table("subjects", subjects)
        .number("box", Subject::box)
        .number("tensor", Subject::tensor)
        .text("name", this::shortName)
        .end();
    json.table("aliases", aliases)
        .number("box", Subject::box)
        .number("tensor", Subject::tensor)
        .text("name", this::shortName)
        .end();
    json.table("answers", answers)
        .number("analysis", AnswerRow::sheet)
        .number("box", AnswerRow::box)
        .number("subject", AnswerRow::subject)
        .text("fact", row -> shortFact(row.answer().fact()))
        .text("kind", row -> shortFact(row.answer().kind()))
        .place("place", row -> row.answer().devices().map(sketch::place).orElse(Place.NOWHERE))
        .number("isDead", row -> row.answer().isReachable() ? 0 : 1)
        .number("isCut", row -> row.answer().reasons().isCut() ? 1 : 0)
        .end();
    json.table("deadBoxes", deadBoxes).number("box", Integer::intValue).end();
    json.table("remarks", remarks)
        .number("answer", Remark::answer)
        .text("text", Remark::text)
        .end();
    json.table("chains", chains)
        .number("answer", ChainRow::answer)
        .text("heading", ChainRow::heading)
        .number("step", ChainRow::lastStep)
        .end();
    json.table("steps", steps)
        .number("previous", Step::previous)
        .number("box", Step::box)
        .number("sentence", Step::sentence)
        .end();
    sentences.write(json);
  }

  /** Of {@code labels:0} only {@code :0} is stored, and the page puts the box's name before it. */
  private String shortName(Subject subject) {
    String name = subject.value().toString();
    String node = drawing.boxes.get(subject.box()).name();
    return name.startsWith(node + ":") ? name.substring(node.length()) : name;
  }

  private String shortFact(String fact) {
    return shortFacts.computeIfAbsent(fact, whole -> cut(folders.removeFrom(whole)));
  }

  private static String cut(String fact) {
    return fact.length() <= LONGEST_FACT ? fact : fact.substring(0, LONGEST_FACT) + "...";
  }
}
