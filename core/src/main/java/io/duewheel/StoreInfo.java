package io.duewheel;

/**
 * What a {@link Duewheel} is connected to.
 *
 * @param url its address, without any password
 * @param server its product and version, such as {@code PostgreSQL 15.8}
 * @param format the version of Duewheel's stored format there
 */
public record StoreInfo(String url, String server, int format) {}
