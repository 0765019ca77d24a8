package dev.settle.sharding.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.settle.io.Plurals;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.check.Sarif.Place;
import dev.settle.sharding.check.faults.Detector;
import dev.settle.sharding.check.faults.FaultDescription;
import dev.settle.sharding.check.faults.FaultSite;
import dev.settle.sharding.check.faults.Outcome;
import dev.settle.sharding.check.faults.SourcePositions;
import dev.settle.sharding.cost.Collectives;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The faults of a sharded program, each with its cause and with a cure that has been tried. */
public final class ShardingCheck {
  /** The sites of one cause. */
  private record Fault(Detector detector, List<FaultSite> sites) {
    Severity severity() {
      return Collections.min(sites.stream().map(FaultSite::severity).toList());
    }
  }

  private final List<ShardingFinding> findings = new ArrayList<>();

  private ShardingCheck(Outcome outcome, CheckOptions options) {
    Map<Detector, List<FaultSite>> sites = new LinkedHashMap<>();
    Detector.all(options.deviceBytes()).forEach(kind -> sites.put(kind, kind.sites(outcome)));
    List<Fault> faults = faultsOf(sites);
    CureTrials trials = new CureTrials(outcome, sites, options.trialOps());
    int waiting = (int) faults.stream().filter(fault -> fault.severity() != Severity.NOTE).count();
    for (Fault fault : faults) {
      waiting = Math.max(0, waiting - 1);
      findings.add(finding(outcome, fault, trials.judge(fault.detector(), fault.sites(), waiting)));
    }
  }

  /** Checks a program with its shardings. */
  public static ShardingCheck run(Shardings shardings, CheckOptions options) {
    return run(shardings, Collectives.of(shardings), options);
  }

  /** Checks a program whose collectives have been predicted from these shardings already. */
  public static ShardingCheck run(
      Shardings shardings, Collectives collectives, CheckOptions options) {
    return new ShardingCheck(Outcome.of(shardings, collectives), options);
  }

  private static List<Fault> faultsOf(Map<Detector, List<FaultSite>> sites) {
    List<Fault> faults = new ArrayList<>();
    sites.forEach(
        (detector, all) ->
            all.stream()
                .collect(groupingBy(FaultSite::cause, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingLong(FaultDescription::bytes).reversed())
                .forEach(same -> faults.add(new Fault(detector, same))));
    faults.sort(Comparator.comparing(Fault::severity));
    return faults;
  }

  private static ShardingFinding finding(Outcome outcome, Fault fault, CureTrials.Verdict verdict) {
    Program program = outcome.program();
    FaultDescription account = fault.detector().describe(outcome, fault.sites());
    Map<String, Place> places = new HashMap<>();
    List<Step> cause = new ArrayList<>();
    for (FaultDescription.Fact fact : account.facts()) {
      // An op goes by the name of its first result.
      int value =
          fact.op().filter(op -> op.resultCount() > 0).map(op -> op.result(0)).orElse(fact.value());
      String node = ValueNames.of(program.row(value));
      SourcePositions at =
          fact.op().map(SourcePositions::of).orElseGet(() -> SourcePositions.of(program, value));
      places.putIfAbsent(node, new Place(at.text(), at.python()));
      cause.add(new Step(node, fact.text()));
    }
    List<String> nodes =
        fault.sites().stream()
            .map(site -> ValueNames.of(program.row(site.value())))
            .distinct()
            .toList();
    Fix fix = Fix.advice(advice(program, verdict, account.otherwise()));
    Diagnostic diagnostic =
        new Diagnostic(
            fault.severity(), fault.detector().code(), account.message(), nodes, cause, fix);
    return new ShardingFinding(diagnostic, Map.copyOf(places), verdict.cure());
  }

  private static String advice(Program program, CureTrials.Verdict verdict, String otherwise) {
    List<String> sentences = new ArrayList<>();
    if (verdict.cure().isPresent()) {
      sentences.add(PythonAdvice.of(verdict.cure().get()));
    } else if (verdict.tried() > 0) {
      sentences.add("Settle tried " + Plurals.count(verdict.tried(), "change") + ", to no avail.");
    } else if (verdict.untried().isEmpty()) {
      sentences.add("Settle knows no annotation that would end it.");
    }
    if (verdict.cure().isEmpty() && verdict.untried().isPresent()) {
      List<Cure.Edit> edits =
          verdict.untried().get().stream()
              .map(change -> PythonAdvice.editOf(program, change))
              .toList();
      sentences.add("Not tried, as the limit on trials was reached: " + PythonAdvice.of(edits));
    }
    if (!verdict.cure().map(Cure::ends).orElse(false)) {
      sentences.add(otherwise);
    }
    return String.join(" ", sentences).strip();
  }

  /** Returns the findings: errors, then warnings, then notes. */
  public List<ShardingFinding> findings() {
    return List.copyOf(findings);
  }

  /** Returns the findings in the form that those about placement have. */
  public List<Diagnostic> diagnostics() {
    return findings.stream().map(ShardingFinding::diagnostic).toList();
  }

  /** Returns whether a finding is an error. */
  public boolean hasErrors() {
    return diagnostics().stream().anyMatch(Diagnostic::isError);
  }
}
