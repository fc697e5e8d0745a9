package io.duewheel;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {
  /** The last moment before Monday, 1 January 2024. */
  private static final Instant START = Instant.parse("2023-12-31T23:59:59.999Z");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          30 2 * * *     | Europe/Zurich       | 2022-03-27T01:59:30+01:00 | 2022-03-27T03:00+02:00 2022-03-28T02:30+02:00
          0,30 2,3 * * * | Europe/Zurich       | 2022-03-27T00:00+01:00    | 2022-03-27T03:00+02:00 2022-03-27T03:30+02:00
          15 2 * * *     | Australia/Lord_Howe | 2023-10-01T00:00+10:30    | 2023-10-01T02:30+11:00 2023-10-02T02:15+11:00
          @daily         | America/Sao_Paulo   | 2018-11-03T12:00-03:00    | 2018-11-04T01:00-02:00 2018-11-05T00:00-02:00
          0 9 * * *      | Pacific/Apia        | 2011-12-29T12:00-10:00    | 2011-12-31T00:00+14:00 2011-12-31T09:00+14:00
          """)
  void aFixedTimeInAGapFiresAtTheGapsEnd(
      String cron, ZoneId zone, OffsetDateTime from, String times) {
    assertFirings(cron, zone, from.toInstant(), times);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 2 25 10 * | 2020-10-25T02:00+02:00 | 2021-10-25T02:00+02:00
          30 2 * * *  | 2020-10-25T00:00+02:00 | 2020-10-25T02:30+02:00 2020-10-26T02:30+01:00
          30 2 * * *  | 2020-10-25T02:10+01:00 | 2020-10-26T02:30+01:00
          """)
  void aFixedTimeInARepeatedHourFiresOnce(String cron, OffsetDateTime from, String times) {
    assertFirings(cron, ZoneId.of("Europe/Rome"), from.toInstant(), times);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          30 * * * *   | 2020-10-25T02:00+02:00 | 2020-10-25T02:30+02:00 2020-10-25T02:30+01:00
          */30 2 * * * | 2020-10-25T02:10+02:00 | 2020-10-25T02:30+02:00 2020-10-25T02:00+01:00
          */30 2 * * * | 2020-03-29T00:00+01:00 | 2020-03-30T02:00+02:00
          """)
  void aStarredMinuteOrHourFollowsRealTime(String cron, OffsetDateTime from, String times) {
    assertFirings(cron, ZoneId.of("Europe/Rome"), from.toInstant(), times);
  }

  @Test
  void aLeapDayWaitsOutACenturyThatHasNone() {
    assertFirings("0 0 29 2 *", UTC, Instant.parse("2096-03-01T00:00:00Z"), "2104-02-29T00:00Z");
  }

  @Test
  void aLeapDayOnOneWeekdayIsFoundFortyYearsOn() {
    assertFirings("0 0 * 2 SUN#5", UTC, Instant.parse("2088-03-01T00:00:00Z"), "2128-02-29T00:00Z");
  }

  @Test
  void aSixthFieldPutsSecondsFirst() {
    assertFirings(
        "10/25 5 * * * *",
        UTC,
        START,
        "2024-01-01T00:05:10Z 2024-01-01T00:05:35Z 2024-01-01T01:05:10Z");
  }

  @Test
  void firingsEndWithTheYear9999() {
    assertThat(Cron.parse("@monthly").firingsAfter(Instant.parse("9999-11-15T00:00:00Z"), UTC))
        .containsExactly(Instant.parse("9999-12-01T00:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          L * *            | 01-31 02-29 03-31 04-30
          L-2 * *          | 01-29 02-27 03-29
          L-30 * *         | 01-01 03-01 05-01
          1,L 2 *          | 02-01 02-29
          LW 3,6,8 *       | 03-29 06-28 08-30
          15W 5,6,9 *      | 05-15 06-14 09-16
          1W 6,9 *         | 06-03 09-02
          31W * *          | 01-31 03-29 05-31
          * * 5L           | 01-26 02-23 03-29
          ? * friL         | 01-26 02-23 03-29
          ? * MON#2        | 01-08 02-12 03-11
          * * 4#5          | 02-29 05-30 08-29
          10 * ?           | 01-10 02-10
          * * 0            | 01-07 01-14
          * * 7            | 01-07 01-14
          * * sat-Mon      | 01-01 01-06 01-07 01-08 01-13
          * * Wednesday    | 01-03 01-10
          1 nov-FEB *      | 01-01 02-01 11-01 12-01
          1 March,sept *   | 03-01 09-01
          3 * FRI          | 01-03 01-05 01-12
          */2 * FRI        | 01-05 01-19 02-09
          1-31/2 * FRI     | 01-01 01-03 01-05 01-07 01-09 01-11 01-12
          """)
  void theDayFieldsPickTheseDatesOf2024(String dateFields, String dates) {
    List<String> expected = List.of(dates.split(" ", -1));

    assertThat(Cron.parse("0 0 " + dateFields).firingsAfter(START, UTC).limit(expected.size()))
        .map(firing -> LocalDate.ofInstant(firing, UTC).toString().replace("2024-", ""))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "@yearly, 0 0 1 1 *",
    "@annually, 0 0 1 1 *",
    "@monthly, 0 0 1 * *",
    "@weekly, 0 0 * * SUN",
    "@DAILY, 0 0 * * *",
    "@midnight, 0 0 * * *",
    "@hourly, 0 * * * *",
    "' 5\t4  * * * ', 5 4 * * *"
  })
  void twoSpellingsFireAlike(String one, String other) {
    assertThat(Cron.parse(one).firingsAfter(START, UTC).limit(30).toList())
        .isEqualTo(Cron.parse(other).firingsAfter(START, UTC).limit(30).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                  | not 0
          * * * *             | not 4
          0 0 0 * * * 2030    | not 7
          @reboot             | "@reboot" is not one of
          60 * * * * *        | second "60" is not a number from 0 to 59
          60 * * * *          | minute "60" is not a number from 0 to 59
          1,,2 * * * *        | minute "" is not a value, a range or a step
          -1 * * * *          | minute "-1" is not a value
          ? * * * *           | minute "?" is not a value
          */0 * * * *         | minute "*/0" needs a step from 1 to 60
          */90 * * * *        | minute "*/90" needs a step from 1 to 60
          0 9-24 * * *        | hour "24" is not a number from 0 to 23
          0 0 0 * *           | day of month "0" is not a number from 1 to 31
          0 0 32W * *         | day of month "32" is not a number from 1 to 31
          0 0 L-31 * *        | day of month "L"
          0 0 1 13 *          | month "13" is not a name or a number from 1 to 12
          0 0 1 JU *          | month "JU" is not a name
          0 0 * * 8           | day of week "8" is not a name or a number from 0 to 7
          0 0 * * L           | day of week "L" is not a name
          0 0 * * MON#6       | "MON#6" needs a number from 1 to 5 after #
          0 0 0 ? * 2         | day of week "2" is ambiguous beside ?
          0 0 0 ? * 6#3       | use a name such as MON
          0 0 31 2 *          | never fires: no date has day of month 31, month 2
          0 0 31 APR,JUN *    | never fires
          """)
  void aRefusalNamesTheWrongPart(String expression, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cron.parse(expression))
        .withMessageContaining(message);
  }

  @Test
  void refusesAnExpressionPastTheLengthLimit() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Cron.parse("0,".repeat(500) + "0 * * * *"))
        .withMessageContaining("limit of 1000 characters");
  }

  private static void assertFirings(String cron, ZoneId zone, Instant from, String times) {
    List<Instant> expected =
        Arrays.stream(times.split(" ", -1))
            .map(time -> OffsetDateTime.parse(time).toInstant())
            .toList();
    assertThat(Cron.parse(cron).firingsAfter(from, zone).limit(expected.size()).toList())
        .isEqualTo(expected);
  }
}
