package io.duewheel.contract.harness;

import io.duewheel.servers.Store;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Runs a test once for each store that it applies to and that {@code -Dstores} leaves in. */
final class StoreInvocations implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public boolean mayReturnZeroTestTemplateInvocationContexts(ExtensionContext context) {
    return true;
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    OnEveryStore scope = context.getRequiredTestMethod().getAnnotation(OnEveryStore.class);
    return chosen()
        .filter(kind -> scope.only().length == 0 || List.of(scope.only()).contains(kind))
        .filter(kind -> !List.of(scope.except()).contains(kind))
        .map(Invocation::new);
  }

  private static Stream<Store> chosen() {
    String names = System.getProperty("stores", "");
    return names.isBlank()
        ? Stream.of(Store.values())
        : Stream.of(names.split(",", -1))
            .map(name -> Store.valueOf(name.strip().toUpperCase(Locale.ROOT)));
  }

  private record Invocation(Store kind)
      implements TestTemplateInvocationContext, ParameterResolver {
    @Override
    public String getDisplayName(int index) {
      return kind.id();
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Store.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return kind;
    }
  }
}
