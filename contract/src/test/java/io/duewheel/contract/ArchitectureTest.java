package io.duewheel.contract;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String[] CORE = {
    "io.duewheel", "io.duewheel.internal..", "io.duewheel.store", "io.duewheel.text"
  };
  private static final String[] STORES = {"io.duewheel.store.jdbc", "io.duewheel.store.redis"};

  private final JavaClasses product =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.duewheel");

  @Test
  void coreKnowsNoStore() {
    noClasses()
        .that()
        .resideInAnyPackage(CORE)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(STORES[0], STORES[1], "java.sql..", "redis..", "com.zaxxer..")
        .check(product);
  }

  @Test
  void storesKnowNoPolicy() {
    noClasses()
        .that()
        .resideInAnyPackage(STORES)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.duewheel.internal..")
        .check(product);
  }

  @Test
  void noStoreKnowsAnother() {
    for (String store : STORES) {
      classes()
          .that()
          .resideInAPackage(store)
          .should()
          .onlyHaveDependentClassesThat()
          .resideInAPackage(store)
          .check(product);
    }
  }

  @Test
  void theLifecycleKnowsNothingOfWorkersOrTimers() {
    noClasses()
        .that()
        .resideInAnyPackage("..internal.lifecycle", "..internal.limit", "..internal.commit")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal.worker", "..internal.timer")
        .check(product);
  }
}
