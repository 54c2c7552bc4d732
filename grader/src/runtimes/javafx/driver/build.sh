#!/bin/sh
# Builds the driver: build.sh JAVA_HOME JAVAFX_LIB OUT TOOLKIT, where TOOLKIT is javafx or swing.
# Afterwards `java @OUT/arguments` starts it.
# OUT also gets a cache of loaded classes, which holds only while the JDK and OUT stay where they are.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
jdk=$1
out=$3
mkdir -p "$out/classes" "$out/training"

javafx=
for module in base graphics controls fxml media swing web; do
  if [ -e "$2/javafx.$module.jar" ]; then
    cp "$2/javafx.$module.jar" "$out"
    javafx="$javafx:$out/javafx.$module.jar"
  fi
done

exports=
for package in api code model tree util; do
  exports="$exports --add-exports=jdk.compiler/com.sun.tools.javac.$package=ALL-UNNAMED"
done
for package in java.desktop/java.awt.peer java.desktop/sun.awt java.desktop/sun.awt.datatransfer java.desktop/sun.font \
  java.desktop/sun.java2d java.base/jdk.internal.misc; do
  exports="$exports --add-exports=$package=ALL-UNNAMED"
done
toolkit=$4
own=
if [ "$toolkit" = swing ]; then
  own="--add-opens=java.desktop/java.awt=ALL-UNNAMED --add-opens=java.desktop/javax.swing=ALL-UNNAMED"
  own="$own --add-opens=java.desktop/sun.awt=ALL-UNNAMED -Dswing.metalTheme=steel"
  sed "s|DRIVER_FOLDER|$out|" "$here/fonts.conf" > "$out/fonts.conf"
  export FONTCONFIG_FILE="$out/fonts.conf"
fi

cd "$here/src"
# JDK 26 has no applets.
left_out='Applet*.java'
if grep -Eq '^JAVA_VERSION="(1[0-9]|2[0-5])' "$jdk/release"; then left_out=none; fi
# The driver is built on AWT's internals by design, so JDK 17's warning of each use is turned off.
# shellcheck disable=SC2046,SC2086
"$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -Xlint:all,-path -Werror -proc:none -XDstringConcat=inline \
  -XDignore.symbol.file $exports -cp "${javafx#:}" -d "$out/classes" $(find . -name '*.java' ! -name "$left_out")
"$jdk/bin/jar" --create --no-compress --file "$out/driver.jar" -C "$out/classes" .

# What games are compiled against: the real JavaFX, the hooks, and the stand-ins for libraries.
# The compiler would index a jar at every start.
mkdir -p "$out/api/playmark"
cp -R "$out/classes/playmark/hooks" "$out/api/playmark"
cp -R "$out/classes/org" "$out/classes/sun" "$out/classes/javazoom" "$out/api"
cd "$out/api"
for jar in "$out"/javafx.*.jar; do "$jdk/bin/jar" -J-XX:TieredStopAtLevel=1 --extract --file "$jar" javafx com; done

# A grading is over too soon for the optimising compiler, a parallel collector or generated reflection to pay.
cat > "$out/options" <<END
-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms96m -Xmn48m -Xmx512m -XX:-UsePerfData -XX:-OmitStackTraceInFastThrow
-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+DisableAttachMechanism $exports
-XX:Tier3InvocationThreshold=600 -XX:Tier3MinInvocationThreshold=300
-XX:Tier3CompileThreshold=3000 -XX:Tier3BackEdgeThreshold=4000
-Djdk.reflect.useNativeAccessorOnly=true
-Duser.language=en -Duser.country=US -Duser.timezone=UTC -Duser.name=student -Duser.home=/tmp -Dfile.encoding=UTF-8 -Djava.awt.headless=true
"-Dplaymark.api=$out/api" -Djavafx.toolkit=playmark.toolkit.StubToolkit -Dplaymark.toolkit=$toolkit $own
-cp "$out/driver.jar$javafx"
END

if "$jdk/bin/java" -XX:+PrintFlagsFinal -version 2>&1 | grep -q AOTCacheOutput; then
  record=-XX:AOTCacheOutput use=-XX:AOTCache
else
  record=-XX:ArchiveClassesAtExit use=-XX:SharedArchiveFile
fi
cd "$out/training"
"$jdk/bin/java" "@$out/options" "$record=$out/classes.cache" playmark.driver.Main "$here/training/$toolkit"

{ cat "$out/options"; echo "\"$use=$out/classes.cache\" playmark.driver.Main"; } > "$out/arguments"
cd "$out"
rm -r classes training options
chmod -R a+rX .
