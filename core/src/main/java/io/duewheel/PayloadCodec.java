package io.duewheel;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Maps payloads and results to and from JSON in UTF-8. It is called from many threads. */
public interface PayloadCodec {

  byte[] encode(Object value) throws IOException;

  <P> @Nullable P decode(byte[] json, Class<P> type) throws IOException;
}
