package playmark.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.Names;
import playmark.hooks.Swing;
import playmark.swing.Form;

/** Gives each class that has an IntelliJ form the initializer that IntelliJ's own compiler adds. */
final class FormCalls {

  private FormCalls() {}

  static void add(Context context, Iterable<? extends CompilationUnitTree> units) {
    TreeMaker make = TreeMaker.instance(context);
    Names names = Names.instance(context);
    for (CompilationUnitTree unit : units) {
      for (Object declared : unit.getTypeDecls()) {
        if (!(declared instanceof JCClassDecl type) || !Form.exists(type.name.toString())) continue;
        make.at(type.pos);
        JCExpression hook = Instrumenter.qualified(make, names, Swing.class.getName() + ".setUpForm");
        List<JCExpression> args = List.of(make.Ident(names._this), make.Literal(type.name.toString()));
        JCStatement call = make.Exec(make.Apply(List.nil(), hook, args));
        type.defs = type.defs.append(make.Block(0, List.of(call)));
      }
    }
  }
}
