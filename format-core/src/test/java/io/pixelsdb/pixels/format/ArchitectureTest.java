package io.pixelsdb.pixels.format;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.pixelsdb.pixels.format");

  @Test
  void theCoreKnowsNoEngine() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.apache.hadoop.hive..", "org.apache.hive..", "org.apache.spark..", "scala..")
        .check(CORE);
  }

  @Test
  void onlyOnePackageNeedsHadoop() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..format.hadoop")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "..format.hadoop")
        .check(CORE);
  }

  @Test
  void wireMessagesStayWithMetadataAndTheWriter() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..format.internal.wire", "..format.metadata", "..format.write")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.google.protobuf..")
        .check(CORE);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("io.pixelsdb.pixels.format.(**)").should().beFreeOfCycles().check(CORE);
  }
}
