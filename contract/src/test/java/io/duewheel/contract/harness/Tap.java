package io.duewheel.contract.harness;

import io.duewheel.Duewheel;
import io.duewheel.internal.Engine;
import io.duewheel.internal.codec.Payloads;
import io.duewheel.store.Store;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** Stands between an engine and its real store, to act at the moment of a call. */
@FunctionalInterface
public interface Tap {
  /** Gives the answer to a call, which reaches the store if and when {@code call} is used. */
  Object around(String method, List<Object> arguments, Callable<Object> call) throws Exception;

  /** Opens an instance whose calls to the store all go through this tap. */
  default Duewheel open(Sandbox sandbox) {
    Store store = sandbox.openStore();
    Object tapped =
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              try {
                return around(
                    method.getName(),
                    arguments == null ? List.of() : Arrays.asList(arguments),
                    () -> method.invoke(store, arguments));
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
    return sandbox.closeLater(new Engine((Store) tapped, new Payloads(null)));
  }
}
