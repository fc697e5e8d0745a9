package io.duewheel.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://app:s3cret@db_1:5432/shop              | s3cret   | postgres://app@db_1:5432/shop
          postgresql://app:s3c@r:et@db/shop?sslmode=require | s3c@r:et | postgresql://app@db/shop
          postgresql+psycopg2://app:a%2Fb+c@[::1]/shop      | a/b+c    | postgresql://app@[::1]/shop
          jdbc:mysql://a,b:3307/shop?user=me@x&password=pw  | pw       | mysql://me@x@a,b:3307/shop
          REDIS://:s3cret@cache/2?prefix=shop               | s3cret   | redis://cache/2?prefix=shop
          """)
  void readsThePasswordAndNeverShowsIt(String text, String password, String shown) {
    StoreUrl url = StoreUrl.parse(text);

    assertThat(url.password()).isEqualTo(password);
    assertThat(url).hasToString(shown);
  }

  @Test
  void hidesTheLoneWordOfARedisUrl() {
    assertThat(StoreUrl.parse("redis://s3cret@cache")).hasToString("redis://cache");
  }

  @ParameterizedTest
  @CsvSource({
    "sqlite:shop.db,shop.db",
    "sqlite:///var/a b%.db,/var/a b%.db",
    "jdbc:sqlite:file:x.db,x.db"
  })
  void takesAnSqlitePathAsItIs(String text, String path) {
    assertThat(StoreUrl.parse(text).path()).isEqualTo(path);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s3cret",
        "postgres://app:s3cret/x@db/shop",
        "postgres://app:12/s3cret@db/shop",
        "postgres://app:12?s3cret@db/shop",
        "postgres://app:s3cret%@db/shop",
        "postgres://app:s3cret@db:70000/shop",
        "postgres://db/shop&password=s3cret",
        "jdbc:mysql://db/shop;user=app;Password=s3cret",
        "mysql://db/shop?user=app;password=s3cret",
        "postgres://db/shop?user=app?password=s3cret",
        "host=db password=s3cret"
      })
  void refusesWithoutRepeatingTheInput(String text) {
    assertThatThrownBy(() -> StoreUrl.parse(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasNoCause()
        .message()
        .contains("store URL")
        .doesNotContain("s3cret");
  }
}
