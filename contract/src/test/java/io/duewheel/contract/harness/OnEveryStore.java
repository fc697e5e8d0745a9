package io.duewheel.contract.harness;

import io.duewheel.servers.Store;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/** Marks a test that runs once on each store, in a {@link Sandbox} of its own. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith(StoreInvocations.class)
public @interface OnEveryStore {
  /** The stores that the test does not apply to. */
  Store[] except() default {};

  /** The only stores that the test applies to, if any are named. */
  Store[] only() default {};
}
