package playmark.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.*;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;
import playmark.hooks.Swing;

/**
 * Gives a Swing game's objects hash codes that follow the order in which they were made. The JVM's own differ from
 * playthrough to playthrough, and with them the order in which the things of a `HashSet` move and are drawn.
 */
final class SteadyHashes extends TreeScanner {

  private final TreeMaker make;
  private final Names names;

  private SteadyHashes(Context context) {
    make = TreeMaker.instance(context);
    names = Names.instance(context);
  }

  static void add(Context context, Iterable<? extends CompilationUnitTree> units) {
    SteadyHashes hashes = new SteadyHashes(context);
    for (CompilationUnitTree unit : units) hashes.scan((JCTree) unit);
  }

  @Override
  public void visitClassDef(JCClassDecl type) {
    super.visitClassDef(type);
    boolean isPlainClass = type.getKind() == Tree.Kind.CLASS && !type.name.isEmpty() && type.extending == null;
    boolean hasOwnHash = type.defs.stream().anyMatch(member -> member instanceof JCMethodDecl method && method.name == names.hashCode);
    // Another method would change the class's version, and its saved objects could not be read.
    boolean isSaved = type.implementing.toString().contains("Serializable");
    if (!isPlainClass || hasOwnHash || isSaved) return;
    make.at(type.pos);
    Name hash = names.fromString("playmark$hash");
    JCExpression next = make.Apply(List.nil(), Instrumenter.qualified(make, names, Swing.class.getName() + ".nextHash"), List.nil());
    JCVariableDecl field = make.VarDef(make.Modifiers(Flags.PRIVATE | Flags.FINAL), hash, make.TypeIdent(TypeTag.INT), next);
    JCMethodDecl method = make.MethodDef(
      make.Modifiers(Flags.PUBLIC),
      names.hashCode,
      make.TypeIdent(TypeTag.INT),
      List.nil(),
      List.nil(),
      List.nil(),
      make.Block(0, List.of(make.Return(make.Ident(hash)))),
      null
    );
    type.defs = type.defs.prepend(field).append(method);
  }
}
