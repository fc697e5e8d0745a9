package io.duewheel.examples.shop;

import static io.duewheel.examples.shop.ShopJobs.CANCEL_ORDER;
import static io.duewheel.examples.shop.ShopJobs.CLEAN_CARTS;
import static io.duewheel.examples.shop.ShopJobs.SEND_EMAIL;
import static io.duewheel.examples.shop.ShopJobs.WRITE_REPORT;
import static org.assertj.core.api.Assertions.assertThat;

import io.duewheel.Duewheel;
import io.duewheel.Job;
import io.duewheel.JobRequest;
import io.duewheel.JobState;
import io.duewheel.examples.shop.ShopJobs.CancelOrder;
import io.duewheel.examples.shop.ShopJobs.CleanCarts;
import io.duewheel.examples.shop.ShopJobs.Email;
import io.duewheel.examples.shop.ShopJobs.WriteReport;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.smtp.server.SMTPServer;

class ShopTest {
  private static final Order ORDER = Order.unpaid(1, "buyer@example.com", "龙井茶", 2450);

  @TempDir Path folder;
  private Duewheel jobs;
  private Shop shop;

  @BeforeEach
  void open() throws Exception {
    jobs = Duewheel.open("sqlite:" + folder.resolve("jobs.db"));
    shop = new Shop(jobs, folder, Map.of());
  }

  @AfterEach
  void close() {
    jobs.close();
  }

  @Test
  void anUnpaidOrderIsCancelledAndItsCustomerToldOnce() throws Exception {
    shop.place(ORDER, Duration.ZERO);
    drain();
    run(CANCEL_ORDER.job(new CancelOrder(1)));

    assertThat(shop.pay(ORDER)).isFalse();
    Path[] mails;
    try (var files = Files.list(folder.resolve("outbox"))) {
      mails = files.toArray(Path[]::new);
    }
    assertThat(mails).hasSize(1);
    assertThat(mail(Files.readAllBytes(mails[0])).getContent().toString())
        .contains("Order 1 is cancelled: 龙井茶");
  }

  @Test
  void aPaidOrderSurvivesEvenIfItsJobRuns() throws Exception {
    shop.place(ORDER, Duration.ofHours(1));
    assertThat(shop.pay(ORDER)).isTrue();

    assertThat(run(CANCEL_ORDER.job(new CancelOrder(1))).result())
        .hasToString("\"order 1 is paid\"");
  }

  @Test
  void mailGoesBySmtpWhenAHostIsSet() throws Exception {
    List<byte[]> received = new CopyOnWriteArrayList<>();
    SMTPServer server =
        SMTPServer.port(0)
            .bindAddress(InetAddress.getLoopbackAddress())
            .messageHandler((context, from, to, data) -> received.add(data))
            .build();
    server.start();
    try {
      String port = String.valueOf(server.getPortAllocated());
      shop = new Shop(jobs, folder, Map.of("SHOP_SMTP_HOST", "127.0.0.1", "SHOP_SMTP_PORT", port));
      run(SEND_EMAIL.job(new Email("buyer@example.com", "订单\r\nBcc: other@example.com", "Hello")));
    } finally {
      server.stop();
    }

    assertThat(received).hasSize(1);
    assertThat(mail(received.get(0)).getSubject()).startsWith("订单");
    assertThat(mail(received.get(0)).getAllRecipients()).hasSize(1);
    assertThat(folder.resolve("outbox")).doesNotExist();
  }

  @Test
  void aReportKeepsCustomersTextAsText() throws Exception {
    shop.database().add(Order.unpaid(1, "@buyer", "=1+1, \"茶\"", 2450));
    Path reports = Files.createDirectory(folder.resolve("reports"));

    run(WRITE_REPORT.job(new WriteReport("reports")));

    assertThat(Files.readAllLines(reports.resolve("orders.csv")))
        .containsExactly(
            "\uFEFForder,email,item,amount,status", "1,'@buyer,\"'=1+1, \"\"茶\"\"\",24.50,unpaid");
  }

  @Test
  void onlyOldCartsAreCleanedUp() throws Exception {
    shop.database().addCart("old", Instant.now().minus(Duration.ofDays(31)));
    shop.database().addCart("new", Instant.now());

    assertThat(run(CLEAN_CARTS.job(new CleanCarts(30))).result()).asString().contains("deleted 1 ");
  }

  @Test
  void whatNoRetryCanMendDiesAtOnce() {
    List<JobRequest> hopeless =
        List.of(
            SEND_EMAIL.job(new Email("nobody", "Hello", "Hello")),
            WRITE_REPORT.job(new WriteReport("../elsewhere")),
            CLEAN_CARTS.job(new CleanCarts(0)),
            CANCEL_ORDER.job(new CancelOrder(404)));

    assertThat(hopeless).map(this::run).map(Job::state).containsOnly(JobState.DEAD);
  }

  private Job run(JobRequest request) {
    String id = jobs.enqueue(request).id();
    drain();
    return jobs.find(id).orElseThrow();
  }

  private void drain() {
    shop.addHandlersTo(jobs.worker()).start().drain(Duration.ZERO);
  }

  private static MimeMessage mail(byte[] bytes) throws Exception {
    return new MimeMessage(null, new ByteArrayInputStream(bytes));
  }
}
