package example.bytecode;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.EdgeReversedGraph;
import org.jgrapht.traverse.BreadthFirstIterator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The methods of some classes, and which of them a call may run. */
final class Hierarchy {
  /** A call with more targets, such as {@code Map.get}, says too little of any to be followed. */
  private static final int MAX_TARGETS = 4;

  private record Signature(String owner, String name, String descriptor) {}

  private final Map<String, ClassNode> classes = new HashMap<>();
  private final Map<Signature, Method> methods = new LinkedHashMap<>();
  private final Map<String, List<String>> subtypes = new HashMap<>();
  private final Map<String, Set<String>> supertypes = new HashMap<>();
  private final Map<Signature, List<Method>> virtualTargets = new HashMap<>();

  /** Has an edge from each type to those that it extends or implements. */
  private final Graph<String, DefaultEdge> types = new DefaultDirectedGraph<>(DefaultEdge.class);

  /** Of two classes with one name, takes the first, as a class path does. */
  Hierarchy(List<ClassNode> all) {
    Effects effects = new Effects();
    for (ClassNode type : all) {
      if (classes.putIfAbsent(type.name, type) != null) {
        continue;
      }
      types.addVertex(type.name);
      if (type.superName != null) {
        Graphs.addEdgeWithVertices(types, type.name, type.superName);
      }
      type.interfaces.forEach(name -> Graphs.addEdgeWithVertices(types, type.name, name));
      for (MethodNode node : type.methods) {
        Method method = new Method(type, node, effects);
        methods.put(new Signature(type.name, node.name, node.desc), method);
      }
    }
  }

  /** Returns the methods that have code. */
  List<Method> methods() {
    return methods.values().stream().filter(method -> !method.code.isEmpty()).toList();
  }

  /** Returns the methods to which a call is followed. */
  List<Method> targets(MethodInsnNode call) {
    // What a call to another library's type runs is mostly in that library.
    if (!classes.containsKey(call.owner)) {
      return List.of();
    }
    Signature called = new Signature(call.owner, call.name, call.desc);
    Method declared = methods.get(called);
    boolean isExact =
        call.getOpcode() == INVOKESTATIC
            || call.getOpcode() == INVOKESPECIAL
            || (declared != null && (declared.node.access & ACC_PRIVATE) != 0);
    return isExact
        ? lookUp(call.owner, called).map(List::of).orElse(List.of())
        : virtualTargets.computeIfAbsent(called, this::implementations);
  }

  private List<Method> implementations(Signature called) {
    Set<Method> found = new LinkedHashSet<>();
    for (String subtype : subtypes.computeIfAbsent(called.owner(), this::withAllBelow)) {
      lookUp(subtype, called).ifPresent(found::add);
      if (found.size() > MAX_TARGETS) {
        return List.of();
      }
    }
    return List.copyOf(found);
  }

  private List<String> withAllBelow(String type) {
    List<String> found = new ArrayList<>();
    new BreadthFirstIterator<>(new EdgeReversedGraph<>(types), type).forEachRemaining(found::add);
    return found;
  }

  /** Finds what a type declares or inherits: from a superclass, or else as a default method. */
  private Optional<Method> lookUp(String type, Signature called) {
    for (String owner : supertypes.computeIfAbsent(type, this::inOrderOfLookUp)) {
      Method method = methods.get(new Signature(owner, called.name(), called.descriptor()));
      if (method != null) {
        return (method.node.access & ACC_ABSTRACT) == 0 ? Optional.of(method) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** Lists a type, its superclasses, and then its interfaces. */
  private Set<String> inOrderOfLookUp(String type) {
    Set<String> owners = new LinkedHashSet<>();
    ClassNode next = classes.get(type);
    while (next != null && owners.add(next.name)) {
      next = classes.get(next.superName);
    }
    new BreadthFirstIterator<>(types, type).forEachRemaining(owners::add);
    return owners;
  }
}
