package dev.settle.sharding.program;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.sharding.BroadcastRewrite;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.sharding.program.Node.Sharing;
import dev.settle.sharding.program.OpInstance.Kind;
import dev.settle.sharding.program.Template.Local;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one function: its values, each op's rule or edges, and its constant expressions. */
final class TemplateBuilder {
  private final Templates templates;
  private final Template template;
  private final int baseDepth;
  private int depth;
  private int nextIndex;

  /** Whether every op so far in the region at hand gives a constant if its operands are. */
  private boolean keepsConstants = true;

  TemplateBuilder(Templates templates, Func function, int depth) {
    this.templates = templates;
    this.template = new Template(function);
    this.baseDepth = depth;
    this.depth = depth;
  }

  Template build() {
    Func function = template.function;
    template.body = body(function.op().region(0));
    for (int i = 0; i < function.arguments().size(); i++) {
      local(i).annotation = templates.annotations.argument(function, i).orElse(null);
    }
    for (Template.Call call : template.calls) {
      if (call.callee().firstCall == null) {
        call.callee().firstCall = call.op();
      }
    }
    template.keepsConstants = keepsConstants;
    template.size += template.locals.size();
    return template;
  }

  private List<Node> body(Region region) {
    Op last = terminator(region);
    enter(region.owner());
    for (Value argument : region.entry().arguments()) {
      define(argument, argument.type());
    }
    List<Node> nodes = new ArrayList<>();
    for (Op op : region.entry()) {
      if (op.equals(last)) {
        nodes.add(
            new Node(Kind.TERMINATOR, op, ShardingRole.OTHER, null, operands(op), new int[0]));
      } else {
        read(op, nodes);
      }
    }
    template.size += nodes.size();
    depth--;
    return nodes;
  }

  private static Op terminator(Region region) {
    Optional<Op> last = region.blocks().size() == 1 ? region.entry().last() : Optional.empty();
    if (last.isEmpty() || !last.get().has(Trait.TERMINATOR)) {
      throw new InputException(
          region.owner().location(),
          "sharding needs each region of "
              + region.owner().name()
              + " to be one block that ends with a return, as in StableHLO");
    }
    return last.get();
  }

  private void enter(Op owner) {
    Templates.checkDepth(owner, ++depth);
    template.height = Math.max(template.height, depth - baseDepth);
  }

  private void read(Op op, List<Node> nodes) {
    OpDescriptions.Description description = templates.descriptions.of(op);
    ShardingRole role = description.role();
    Flow.Declared call = op.has(Trait.CALL) && role == ShardingRole.OTHER ? callFlow(op) : null;
    if (call != null) {
      readCall(op, call, nodes);
    } else if (role.hasShardedRegions()) {
      readFlow(op, role, nodes);
    } else if (role == ShardingRole.GROUP) {
      readGroup(op, nodes);
    } else if (description.rewrite() != null) {
      rewriteBroadcast(op, description.rewrite(), nodes);
    } else {
      add(new Node(Kind.OP, op, role, description.rule(), operands(op), results(op)), nodes);
      skipRegions(op);
    }
  }

  /** Returns the flow of a call whose callee has a body. Any other call is an op with no rule. */
  private Flow.@Nullable Declared callFlow(Op op) {
    Flow.Declared flow = templates.flow.declaredBy(op).orElse(null);
    return flow != null && flow.callees().size() == 1 ? flow : null;
  }

  private void readCall(Op op, Flow.Declared flow, List<Node> nodes) {
    Node node = new Node(Kind.FLOW, op, ShardingRole.OTHER, null, operands(op), results(op));
    node.call = template.calls.size();
    Template callee = addCall(op, flow);
    node.edges = EdgePlan.of(flow);
    for (int i = 0; i < node.results.length; i++) {
      Local result = local(node.results[i]);
      if (result.annotation == null) {
        result.annotation = templates.annotations.functionResult(callee.function, i).orElse(null);
      }
    }
    add(node, callee.keepsConstants, nodes);
  }

  private Template addCall(Op op, Flow.Declared flow) {
    Template callee = templates.of(flow.callees().get(0), op, depth);
    template.calls.add(new Template.Call(op, callee));
    template.height = Math.max(template.height, depth - baseDepth + callee.height);
    template.size += callee.size;
    Templates.checkSize(op, template.size);
    return callee;
  }

  private void readFlow(Op op, ShardingRole role, List<Node> nodes) {
    Node node = new Node(Kind.FLOW, op, role, null, operands(op), results(op));
    boolean keptBefore = keepsConstants;
    keepsConstants = true;
    node.bodies = new ArrayList<>();
    for (Region region : op.regions()) {
      node.bodies.add(body(region));
    }
    boolean keeps = keepsConstants && role == ShardingRole.NAMED_COMPUTATION;
    keepsConstants = keptBefore;
    if (role == ShardingRole.MANUAL_COMPUTATION || role == ShardingRole.NAMED_COMPUTATION) {
      node.edges = EdgePlan.throughRegion(op, terminator(op.region(0)));
      for (Value argument : op.region(0).entry().arguments()) {
        local(templates.localOf(argument)).annotation =
            templates.annotations.operand(op, argument.index()).orElse(null);
      }
    } else if (role == ShardingRole.DATA_FLOW) {
      node.edges = templates.flow.declaredBy(op).map(EdgePlan::of).orElseGet(EdgePlan::new);
    } else {
      node.edges = new EdgePlan();
    }
    add(node, keeps, nodes);
  }

  private void readGroup(Op op, List<Node> nodes) {
    Node node = new Node(Kind.OP, op, ShardingRole.GROUP, null, operands(op), results(op));
    Node copied = local(node.operands[0]).copied;
    if (copied == null) {
      nodes.add(node);
    } else {
      copied.groups = new ArrayList<>(copied.groups);
      copied.groups.add(node);
    }
  }

  private void rewriteBroadcast(Op op, BroadcastRewrite rewrite, List<Node> nodes) {
    ShardingRule broadcast = rewrite.broadcast().orElse(null);
    int[] reshaped = broadcast == null ? results(op) : new int[] {define(null, rewrite.reshaped())};
    ShardingRole reshape = ShardingRole.RESHAPE;
    add(new Node(Kind.RESHAPE, op, reshape, rewrite.reshape(), operands(op), reshaped), nodes);
    if (broadcast != null) {
      add(new Node(Kind.OP, op, ShardingRole.BROADCAST, broadcast, reshaped, results(op)), nodes);
    }
  }

  private void add(Node node, List<Node> nodes) {
    // A constraint counts as an effect, so it is never copied.
    add(node, node.role.keepsConstants() && node.role != ShardingRole.CONSTRAINT, nodes);
  }

  /** Adds an op, and works out whether its users share it. */
  private void add(Node node, boolean keeps, List<Node> nodes) {
    keepsConstants &= keeps;
    if (keeps && readsOnlyConstants(node)) {
      node.sharing = Sharing.CONSTANT;
    } else if (node.role == ShardingRole.BROADCAST && local(node.operands[0]).isScalar()) {
      node.sharing = Sharing.SCALAR_BROADCAST;
    }
    if (node.sharing != Sharing.SHARED) {
      for (int result : node.results) {
        local(result).copied = node;
      }
    }
    nodes.add(node);
  }

  private boolean readsOnlyConstants(Node node) {
    for (int operand : node.operands) {
      Node definer = local(operand).copied;
      if (definer == null || definer.sharing != Sharing.CONSTANT) {
        return false;
      }
    }
    return true;
  }

  /** Counts the values and calls inside a reducer or comparator, which hold only scalars. */
  private void skipRegions(Op owner) {
    for (int i = 0; i < owner.regions().size(); i++) {
      Region region = owner.region(i);
      enter(owner);
      for (Block block : region.blocks()) {
        nextIndex += block.arguments().size();
        for (Op op : block) {
          nextIndex += op.resultCount();
          Flow.Declared call = op.has(Trait.CALL) ? callFlow(op) : null;
          if (call != null && ShardingRules.role(op) == ShardingRole.OTHER) {
            addCall(op, call);
          }
          skipRegions(op);
        }
      }
      depth--;
    }
  }

  private int[] operands(Op op) {
    int[] operands = new int[op.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = templates.localOf(op.operand(i));
    }
    return operands;
  }

  private int[] results(Op op) {
    int[] results = new int[op.resultCount()];
    for (int i = 0; i < results.length; i++) {
      results[i] = define(op.result(i), op.result(i).type());
      if (!op.attributes().isEmpty()) {
        local(results[i]).annotation = templates.annotations.result(op, i).orElse(null);
      }
    }
    return results;
  }

  private int define(@Nullable Value source, Type type) {
    int number = template.locals.size();
    template.locals.add(new Local(source, type, source == null ? -1 : nextIndex++));
    if (source != null) {
      templates.setLocal(source, number);
    }
    return number;
  }

  private Local local(int number) {
    return template.locals.get(number);
  }
}
