package io.pixelsdb.pixels.api;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.pixelsdb.pixels.local.EngineVersion;
import java.io.IOException;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Looks at the Spark jar, since it holds the code of both engines. */
class ArchitectureIT {
  private static final Pattern ADAPTERS = Pattern.compile(".*/io/pixelsdb/pixels/(hive|spark)/.*");

  private static JavaClasses adapters;

  @BeforeAll
  static void importClasses() throws IOException {
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    try (JarFile jar = new JarFile(EngineVersion.SPARK_4_3.pixelsJar().toFile())) {
      adapters =
          new ClassFileImporter()
              .withImportOption(location -> location.matches(ADAPTERS))
              .importJar(jar);
    }
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("io.pixelsdb.pixels.(**)").should().beFreeOfCycles().check(adapters);
  }

  @Test
  void theMapreduceFormatsNeedNoHive() {
    noClasses()
        .that()
        .resideInAnyPackage("..pixels.hive.job", "..pixels.hive.mapreduce")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.hadoop.hive..",
            "org.apache.hive..",
            "..pixels.hive.mapred",
            "..pixels.hive.plan",
            "..pixels.hive.values")
        .check(adapters);
  }
}
