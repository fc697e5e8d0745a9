package io.duewheel.bench.workload;

import io.duewheel.bench.adapter.Contender;
import io.duewheel.bench.agent.AgentMain;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * How to start the measured processes.
 *
 * @param javaOptions added to every measured JVM
 * @param node the Node program
 * @param nodeAgent the path of {@code agent.js}
 */
public record Launcher(List<String> javaOptions, String node, Path nodeAgent) {
  List<String> command(Contender contender, List<String> moreJavaOptions) {
    if (contender.needsNode()) {
      return List.of(node, nodeAgent.toString(), contender.toString());
    }
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(javaOptions);
    command.addAll(moreJavaOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(AgentMain.class.getName(), contender.name()));
    return command;
  }
}
