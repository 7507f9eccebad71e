package io.pixelsdb.pixels.format;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.pixelsdb.pixels.format.internal.Internal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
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
  void onlyFilesOnHadoopNeedIt() {
    String[] users = {"..format.hadoop", "..internal.hadoop", "..internal.table"};
    noClasses()
        .that()
        .resideOutsideOfPackages(users)
        .should()
        .dependOnClassesThat(resideInAnyPackage(users).or(resideInAPackage("org.apache.hadoop..")))
        .check(CORE);
  }

  @Test
  void wireMessagesStayWithMetadataAndTheWriter() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..internal.wire", "..internal.metadata", "..format.write")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.google.protobuf..")
        .check(CORE);
  }

  @Test
  void theManualNamesEachClassOfTheApi() throws IOException {
    String page = Files.readString(Path.of("../docs/java-api.md"));

    assertThat(
            CORE.stream()
                .filter(type -> type.isTopLevelClass() && isApi(type))
                .map(JavaClass::getSimpleName))
        .isNotEmpty()
        .filteredOn(name -> !Pattern.compile("\\b" + name + "\\b").matcher(page).find())
        .isEmpty();
  }

  @Test
  void theApiShowsNoInternalType() {
    assertThat(
            CORE.stream()
                .filter(ArchitectureTest::isApi)
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(member -> !member.isAnnotatedWith(Internal.class))
                .filter(member ->
                    member.getAllInvolvedRawTypes().stream()
                        .anyMatch(type -> CORE.contain(type.getName()) && !isApi(type)))
                .map(JavaMember::getFullName))
        .isEmpty();
  }

  private static boolean isApi(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && !type.getPackageName().contains(".internal")
        && !type.isAnnotatedWith(Internal.class)
        && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
  }

  @Test
  void packagesFormNoCycles() {
    slices().matching("io.pixelsdb.pixels.format.(**)").should().beFreeOfCycles().check(CORE);
  }
}
