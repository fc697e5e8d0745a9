package io.duewheel.examples.shop;

import io.duewheel.PermanentFailure;
import io.duewheel.examples.shop.ShopJobs.Email;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/** Sends mail by SMTP if {@code SHOP_SMTP_HOST} is set, and otherwise writes .eml files. */
final class Mailer {
  private final Path outbox;
  private final Map<String, String> settings;
  private final Properties smtp = new Properties();

  Mailer(Path outbox, Map<String, String> settings) {
    this.outbox = outbox;
    this.settings = settings;
    smtp.setProperty("mail.from", settings.getOrDefault("SHOP_MAIL_FROM", "shop@example.com"));
    smtp.setProperty("mail.smtp.host", settings.getOrDefault("SHOP_SMTP_HOST", ""));
    smtp.setProperty("mail.smtp.port", settings.getOrDefault("SHOP_SMTP_PORT", "25"));
    smtp.setProperty("mail.smtp.connectiontimeout", "10000");
    smtp.setProperty("mail.smtp.timeout", "30000");
    // A password never travels in the clear.
    String hasPassword = String.valueOf(settings.containsKey("SHOP_SMTP_PASSWORD"));
    smtp.setProperty("mail.smtp.starttls.enable", hasPassword);
    smtp.setProperty("mail.smtp.starttls.required", hasPassword);
  }

  /** Says where the mail went. A repeat with the same job id overwrites the same file. */
  String send(String jobId, Email email) throws MessagingException, IOException {
    if (email.to() == null || email.subject() == null || email.text() == null) {
      throw new PermanentFailure("an email needs to, subject and text");
    }
    MimeMessage message = new MimeMessage(Session.getInstance(smtp));
    message.setFrom();
    message.setRecipient(Message.RecipientType.TO, address(email.to()));
    message.setSubject(email.subject(), "UTF-8");
    message.setText(email.text(), "UTF-8");
    if (!smtp.getProperty("mail.smtp.host").isEmpty()) {
      Transport.send(message, settings.get("SHOP_SMTP_USER"), settings.get("SHOP_SMTP_PASSWORD"));
      return "sent to " + email.to();
    }
    Path file = Files.createDirectories(outbox).resolve(jobId + ".eml");
    try (OutputStream out = Files.newOutputStream(file)) {
      message.writeTo(out);
    }
    return "saved a mail to " + email.to() + " in " + outbox.getFileName() + "/";
  }

  private static InternetAddress address(String text) {
    try {
      return new InternetAddress(text, true);
    } catch (AddressException e) {
      throw new PermanentFailure("'" + text + "' is not an email address");
    }
  }
}
