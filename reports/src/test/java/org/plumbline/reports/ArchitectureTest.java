package org.plumbline.reports;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String CORE = "org.plumbline.core..";
  private static final String VERIFICATION = "org.plumbline.verification..";
  private static final String BENCHMARKS = "org.plumbline.benchmarks..";
  private static final String REPORTS = "org.plumbline.reports..";
  private static final Pattern TESTS_AND_GENERATED =
      Pattern.compile(".*/(test|test-classes)/org/.*|.*/jmh_generated/.*");

  private static JavaClasses product;

  @BeforeAll
  static void importProduct() {
    product =
        ArchConfiguration.withThreadLocalScope(
            configuration -> {
              // The rules go by name, so the libraries need not be read.
              configuration.setResolveMissingDependenciesFromClassPath(false);
              return new ClassFileImporter()
                  .withImportOption(location -> !location.matches(TESTS_AND_GENERATED))
                  .importPackages("org.plumbline");
            });
  }

  @Test
  void modulesDependOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("core")
        .definedBy(CORE)
        .layer("verification")
        .definedBy(VERIFICATION)
        .layer("benchmarks")
        .definedBy(BENCHMARKS)
        .layer("reports")
        .definedBy(REPORTS)
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .whereLayer("verification")
        .mayOnlyAccessLayers("core")
        .whereLayer("benchmarks")
        .mayOnlyAccessLayers("core")
        .check(product);
  }

  @Test
  void packagesDependOneWay() {
    slices().matching("org.plumbline.(**)").should().beFreeOfCycles().check(product);
  }

  @Test
  void reportsUsesNoOtherModulesInternals() {
    noClasses()
        .that()
        .resideInAPackage(REPORTS)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "org\\.plumbline\\.(core|verification|benchmarks)\\.(.*\\.)?internal\\..*")
        .check(product);
  }

  /** They may name a choice, such as an activation, but may not ask core to compute anything. */
  @Test
  void theOraclesShareNoCodeWithCore() {
    noClasses()
        .that()
        .resideInAnyPackage("..audit.oracle..", "..audit.faults..")
        .should()
        .callMethodWhere(
            target(owner(resideInAPackage(CORE)))
                .and(not(target(nameMatching("values|ordinal|sampler")))))
        .check(product);
  }

  @Test
  void optimizersSeeOnlyTheInterfacesOfAnObjective() {
    String seen = "objective\\.(Objective|Evaluator|LeastSquares.*|BfgsMatrix|Capability|Work)";
    noClasses()
        .that()
        .resideInAPackage("org.plumbline.core.optimize..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "org\\.plumbline\\.(?!core\\.(optimize\\..*|internal\\.(Require|Vectors)|"
                + seen
                + ")$).*")
        .check(product);
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(product.stream().filter(JavaClass::isTopLevelClass).map(JavaClass::getSimpleName))
        .filteredOn(name -> !name.equals("package-info"))
        .doesNotHaveDuplicates();
  }

  @Test
  void onlyReportsPrints() {
    noClasses()
        .that()
        .resideOutsideOfPackage(REPORTS)
        .should(ACCESS_STANDARD_STREAMS)
        .check(product);
  }

  @Test
  void coreTouchesNoFiles() {
    noClasses()
        .that()
        .resideInAPackage(CORE)
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.nio\\.(file|channels)\\..*|java\\.io\\.(File|RandomAccessFile).*")
        .check(product);
  }

  @Test
  void theLibrariesNeedNeitherJmhNorPicocli() {
    noClasses()
        .that()
        .resideInAnyPackage(CORE, VERIFICATION)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.openjdk.jmh..", "picocli..")
        .check(product);
  }

  @Test
  void onlyTheKernelUsesTheIncubatorModule() {
    noClasses()
        .that()
        .resideOutsideOfPackages("org.plumbline.core.kernel..", "org.plumbline.benchmarks.jmh..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator..")
        .check(product);
  }

  /** Loading it costs more than many a command's own work. */
  @Test
  void onlyChartsLoadAwt() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.plumbline.reports.render.chart")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.awt..")
        .check(product);
  }
}
