package io.duewheel.contract.process;

import com.zaxxer.hikari.HikariDataSource;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** Real connections that stop for good partway through a migration, to be killed there. */
final class StallingMigration {
  private final AtomicInteger tablesCreated = new AtomicInteger();

  private StallingMigration() {}

  static DataSource dataSource(String jdbcUrl) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(jdbcUrl);
    return new StallingMigration().watch(DataSource.class, pool);
  }

  private <T> T watch(Class<T> type, Object target) {
    return type.cast(
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> call(target, method, arguments)));
  }

  private Object call(Object target, Method method, Object[] arguments) throws Throwable {
    boolean createsTable =
        arguments != null && arguments[0] instanceof String sql && sql.contains("CREATE TABLE");
    // The first table is the migrator's own, so the third comes after one of the store's.
    if (createsTable && tablesCreated.incrementAndGet() == 3) {
      NodeMain.report("stalled", "migration");
      new CountDownLatch(1).await();
    }
    try {
      Object result = method.invoke(target, arguments);
      Class<?> type = method.getReturnType();
      return type == Connection.class || type == Statement.class ? watch(type, result) : result;
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
