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
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;
import java.util.HashSet;
import java.util.Set;
import playmark.hooks.Swing;

/**
 * Makes each statement of a Swing game that draws say where it stands, and which statement called its method. One
 * helper may draw the board, the player and the food, and only its callers tell those apart.
 */
final class DrawSites extends TreeScanner {

  private final TreeMaker make;
  private final Names names;
  /** The local variable in which a method that draws keeps its caller. */
  private final Name caller;
  private final Set<Name> drawingMethods = new HashSet<>();
  private JCCompilationUnit file;
  /** The method that is being scanned. Null in a constructor or an initializer. */
  private JCMethodDecl method;
  /** The first pass only finds the methods that draw. */
  private boolean isEditing;

  private DrawSites(Context context) {
    make = TreeMaker.instance(context);
    names = Names.instance(context);
    caller = names.fromString("playmark$caller");
  }

  static void mark(Context context, Iterable<? extends CompilationUnitTree> units, Set<String> filesToSpare) {
    DrawSites sites = new DrawSites(context);
    for (CompilationUnitTree unit : units) sites.scan((JCTree) unit);
    sites.isEditing = true;
    for (CompilationUnitTree unit : units) {
      if (!filesToSpare.contains(unit.getSourceFile().getName())) sites.scan((JCTree) unit);
    }
  }

  @Override
  public void visitTopLevel(JCCompilationUnit unit) {
    file = unit;
    super.visitTopLevel(unit);
  }

  @Override
  public void visitClassDef(JCClassDecl type) {
    JCMethodDecl outer = method;
    method = null;
    super.visitClassDef(type);
    method = outer;
  }

  @Override
  public void visitMethodDef(JCMethodDecl declared) {
    method = declared.name == names.init ? null : declared;
    super.visitMethodDef(declared);
    method = null;
    if (!isEditing || declared.body == null || !drawingMethods.contains(declared.name)) return;
    make.at(declared.pos);
    JCStatement keep = make.VarDef(make.Modifiers(0), caller, make.TypeIdent(TypeTag.INT), hook("takeCaller"));
    declared.body.stats = declared.body.stats.prepend(keep);
  }

  @Override
  public void visitBlock(JCBlock block) {
    super.visitBlock(block);
    block.stats = block.stats.map(this::marked);
  }

  @Override
  public void visitCase(JCCase branch) {
    super.visitCase(branch);
    branch.stats = branch.stats.map(this::marked);
  }

  @Override
  public void visitIf(JCIf choice) {
    super.visitIf(choice);
    choice.thenpart = marked(choice.thenpart);
    choice.elsepart = marked(choice.elsepart);
  }

  private JCStatement marked(JCStatement statement) {
    if (!(statement instanceof JCExpressionStatement plain && plain.expr instanceof JCMethodInvocation call)) {
      return statement;
    }
    Name name = TreeInfo.name(call.meth);
    boolean draws = call.meth instanceof JCFieldAccess && name.toString().matches("(draw|fill).*");
    if (draws && method != null && !isEditing) drawingMethods.add(method.name);
    if (!isEditing || !(draws || drawingMethods.contains(name))) return statement;
    make.at(statement.pos);
    List<JCStatement> steps = List.of(statement);
    if (drawingMethods.contains(name)) {
      JCStatement before = make.Exec(hook("callsFrom", make.Literal(statement.pos)));
      steps = List.of(before, statement, make.Exec(hook("takeCaller")));
    }
    return make.Block(0, draws ? steps.prepend(siteOf(statement)) : steps);
  }

  private JCStatement siteOf(JCStatement statement) {
    boolean hasThis = method != null && (method.mods.flags & Flags.STATIC) == 0;
    return make.Exec(
      hook(
        "drawsAt",
        make.Literal(file.getSourceFile().getName()),
        make.Literal(file.getLineMap().getLineNumber(statement.pos)),
        make.Literal(statement.pos),
        method == null ? make.Literal(0) : make.Ident(caller),
        hasThis ? make.Ident(names._this) : make.Literal(TypeTag.BOT, null)
      )
    );
  }

  private JCExpression hook(String name, JCExpression... args) {
    JCExpression hook = Instrumenter.qualified(make, names, Swing.class.getName() + "." + name);
    return make.Apply(List.nil(), hook, List.from(args));
  }
}
