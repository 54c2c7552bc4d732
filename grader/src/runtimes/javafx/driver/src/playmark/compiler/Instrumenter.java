package playmark.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.Names;
import java.util.HashSet;
import java.util.Set;
import playmark.hooks.Hooks;
import playmark.hooks.SeededRandom;
import playmark.hooks.Swing;
import playmark.hooks.Time;

/**
 * Edits the syntax trees between parsing and compiling, so that lines keep their numbers. Each loop and method gets a
 * guard, through which it can be halted; a method that draws says so; and unseeded randomness becomes seeded.
 */
final class Instrumenter extends TreeScanner {

  private final TreeMaker make;
  private final Names names;
  private final Set<String> ownClasses = new HashSet<>();
  private boolean hasImageOperation;

  private Instrumenter(Context context) {
    make = TreeMaker.instance(context);
    names = Names.instance(context);
  }

  static void instrument(Context context, Iterable<? extends CompilationUnitTree> units) {
    Instrumenter instrumenter = new Instrumenter(context);
    for (CompilationUnitTree unit : units) {
      for (Object type : unit.getTypeDecls()) {
        if (type instanceof JCClassDecl declared) instrumenter.ownClasses.add(declared.name.toString());
      }
      // A game's class in one of our packages must not be what the guards call.
      JCCompilationUnit tree = (JCCompilationUnit) unit;
      if (String.valueOf(tree.getPackageName()).matches("(playmark|javafx)(\\..*)?")) tree.defs = List.nil();
    }
    for (CompilationUnitTree unit : units) instrumenter.scan((JCTree) unit);
  }

  /** A thread's work is often a lambda, and must reach a guard before it does anything. */
  @Override
  public void visitLambda(JCLambda lambda) {
    super.visitLambda(lambda);
    make.at(lambda.pos);
    if (lambda.body instanceof JCBlock block) block.stats = block.stats.prepend(hook("guard"));
  }

  @Override
  public void visitWhileLoop(JCWhileLoop loop) {
    super.visitWhileLoop(loop);
    loop.body = guarded(loop, loop.body);
  }

  @Override
  public void visitDoLoop(JCDoWhileLoop loop) {
    super.visitDoLoop(loop);
    loop.body = guarded(loop, loop.body);
  }

  @Override
  public void visitForLoop(JCForLoop loop) {
    super.visitForLoop(loop);
    loop.body = guarded(loop, loop.body);
  }

  @Override
  public void visitForeachLoop(JCEnhancedForLoop loop) {
    super.visitForeachLoop(loop);
    loop.body = guarded(loop, loop.body);
  }

  @Override
  public void visitMethodDef(JCMethodDecl method) {
    super.visitMethodDef(method);
    if (method.body == null || method.name == names.init) return;
    make.at(method.pos);
    for (JCVariableDecl parameter : method.params) {
      if ((method.mods.flags & Flags.STATIC) != 0 || !isNamed(parameter.vartype, "GraphicsContext")) continue;
      JCBlock end = make.Block(0, List.of(hook("endDrawing", make.Ident(parameter.name))));
      method.body.stats = List.of(
        hook("beginDrawing", make.Ident(names._this), make.Ident(parameter.name)),
        make.Try(make.Block(0, method.body.stats), List.nil(), end)
      );
    }
    method.body.stats = method.body.stats.prepend(hook("guard"));
  }

  @Override
  public void visitNewClass(JCNewClass creation) {
    super.visitNewClass(creation);
    make.at(creation.pos);
    hasImageOperation |= isNamed(creation.clazz, "AffineTransformOp");
    if (isPlainNew(creation, "Random")) {
      // The student's own name stays in the tree, so that a missing import is still an error.
      creation.args = List.of(make.TypeCast(creation.clazz, make.Literal(TypeTag.BOT, null)));
      creation.clazz = qualified(SeededRandom.class.getName());
    } else if (isPlainNew(creation, "SecureRandom")) {
      creation.clazz = qualified(SeededRandom.class.getName() + ".Secure");
    } else if (isPlainNew(creation, "Date")) {
      creation.args = List.of(make.Apply(List.nil(), qualified("java.lang.System.currentTimeMillis"), List.nil()));
    }
  }

  /** Whether it makes an object of the JDK's class of this name, with no arguments. */
  private boolean isPlainNew(JCNewClass creation, String name) {
    return creation.args.isEmpty() && creation.def == null && isNamed(creation.clazz, name) && !ownClasses.contains(name);
  }

  @Override
  public void visitApply(JCMethodInvocation call) {
    super.visitApply(call);
    if (!(call.meth instanceof JCFieldAccess member)) return;
    make.at(call.pos);
    if (isCallOf(member.selected, "ThreadLocalRandom", "current")) {
      member.selected = make.Apply(List.nil(), hookName("luck"), List.nil());
    } else if (
      isCallOf(member.selected, "Runtime", "getRuntime") && (isNamed(member, "exit") || isNamed(member, "halt"))
    ) {
      call.meth = hookName("exit");
    } else if (
      isNamed(member, "sleep") && member.selected instanceof JCFieldAccess unit && isNamed(unit.selected, "TimeUnit")
    ) {
      call.args = call.args.append(unit);
      call.meth = qualified(Time.class.getName() + ".sleep");
    } else if (Toolkit.IS_SWING && hasImageOperation && isNamed(member, "filter") && call.args.size() == 2) {
      call.args = call.args.prepend(member.selected);
      call.meth = qualified(Swing.class.getName() + ".filter");
    } else if (isNamed(member, "setImageSmoothing") && call.args.size() == 1) {
      // JavaFX 12 added it, and games with pixel art use it.
      call.args = call.args.prepend(member.selected);
      call.meth = hookName("ignore");
    }
  }

  private static boolean isCallOf(JCTree tree, String type, String method) {
    return (
      tree instanceof JCMethodInvocation call &&
      call.meth instanceof JCFieldAccess member &&
      isNamed(member, method) &&
      isNamed(member.selected, type)
    );
  }

  private static boolean isNamed(JCTree tree, String name) {
    return tree != null && TreeInfo.name(tree) != null && TreeInfo.name(tree).contentEquals(name);
  }

  private JCStatement guarded(JCTree loop, JCStatement body) {
    return make.at(loop.pos).Block(0, List.of(hook("guard"), body));
  }

  private JCStatement hook(String name, JCExpression... args) {
    return make.Exec(make.Apply(List.nil(), hookName(name), List.from(args)));
  }

  private JCExpression hookName(String name) {
    return qualified(Hooks.class.getName() + "." + name);
  }

  private JCExpression qualified(String name) {
    return qualified(make, names, name);
  }

  static JCExpression qualified(TreeMaker make, Names names, String name) {
    JCExpression tree = null;
    for (String part : name.split("\\.")) {
      tree = tree == null ? make.Ident(names.fromString(part)) : make.Select(tree, names.fromString(part));
    }
    return tree;
  }
}
