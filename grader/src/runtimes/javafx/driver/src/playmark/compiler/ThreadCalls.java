package playmark.compiler;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.model.JavacElements;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import java.util.Set;
import playmark.hooks.Threads;

/**
 * Turns `thread.stop()` and `lock.wait(ms)` into calls of {@link Threads}. Games have methods of their own with these
 * names, so this runs once the compiler knows what each call means.
 */
final class ThreadCalls extends TreeScanner {

  private static final Set<String> HOOKED = Set.of("java.lang.Thread.stop()", "java.lang.Object.wait(long)");

  private final TreeMaker make;
  private final JavacElements elements;
  private final Types types;
  private Type enclosingClass;

  private ThreadCalls(Context context) {
    make = TreeMaker.instance(context);
    elements = JavacElements.instance(context);
    types = Types.instance(context);
  }

  static void redirect(Context context, Iterable<? extends CompilationUnitTree> units) {
    ThreadCalls calls = new ThreadCalls(context);
    for (CompilationUnitTree unit : units) calls.scan((JCTree) unit);
  }

  @Override
  public void visitClassDef(JCClassDecl declared) {
    Type outer = enclosingClass;
    enclosingClass = declared.sym.type;
    super.visitClassDef(declared);
    enclosingClass = outer;
  }

  @Override
  public void visitApply(JCMethodInvocation call) {
    super.visitApply(call);
    Symbol method = TreeInfo.symbol(call.meth);
    if (method == null || !HOOKED.contains(method.owner + "." + method)) return;
    make.at(call.pos);
    JCExpression receiver = receiverOf(call);
    // An inner class may call the method of the thread around it, and is then not the receiver.
    if (types.asSuper(receiver.type, method.owner) == null) return;
    Symbol hook = elements.getTypeElement(Threads.class.getName()).members().findFirst(method.name);
    call.meth = make.Select(make.Ident(hook.owner), hook);
    call.args = call.args.prepend(receiver);
  }

  private JCExpression receiverOf(JCMethodInvocation call) {
    boolean isNamed = call.meth instanceof JCFieldAccess member && !member.selected.toString().equals("super");
    return isNamed ? ((JCFieldAccess) call.meth).selected : make.This(enclosingClass);
  }
}
