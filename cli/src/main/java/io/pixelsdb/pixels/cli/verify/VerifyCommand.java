package io.pixelsdb.pixels.cli.verify;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.cli.files.EachFile;
import io.pixelsdb.pixels.cli.files.PathArguments;
import io.pixelsdb.pixels.cli.files.SourceFile;
import io.pixelsdb.pixels.cli.output.Amounts;
import io.pixelsdb.pixels.cli.output.Progress;
import io.pixelsdb.pixels.format.internal.verify.UpstreamSupport;
import io.pixelsdb.pixels.format.internal.verify.Verification;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Checks files. */
@Command(
    name = "verify",
    description = {
      "Check files for damage, and say whether upstream Pixels can read them.",
      "It decodes every value, and checks all checksums, statistics and Bloom filters. The exit"
          + " status is 1 if any file is damaged."
    })
public final class VerifyCommand implements Callable<Integer> {
  @Spec @Nullable CommandSpec spec;
  @Mixin PathArguments paths = new PathArguments();

  private int soundCount;

  @Override
  public Integer call() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    PrintWriter err = spec.commandLine().getErr();
    EachFile each = new EachFile(paths, err);
    int failures;
    try (Progress progress = new Progress(err, "Verifying", SourceFile.totalLength(each.files()))) {
      failures =
          each.run(
              file -> progress.println(out, verify(file, progress.step(file.length()))),
              error -> progress.println(err, error));
    }
    if (soundCount + failures > 1) {
      err.println(Amounts.count(soundCount, "file") + " OK, " + failures + " failed");
    }
    return failures == 0 ? 0 : 1;
  }

  private String verify(SourceFile file, DoubleConsumer progress) throws IOException {
    try {
      Verification result = Verification.of(file.open(), progress);
      soundCount++;
      return file.name()
          + ": OK, "
          + Amounts.count(result.metadata().rowCount(), "row")
          + (result.metadata().hasWriterMark()
              ? ". "
              : ", but its writer gave it no full checksums. ")
          + verdict(result.upstream());
    } finally {
      progress.accept(1);
    }
  }

  private static String verdict(UpstreamSupport upstream) {
    if (!upstream.canRead()) {
      return "Upstream cannot read it: " + String.join("; ", upstream.obstacles()) + ".";
    }
    return upstream.caveats().isEmpty()
        ? "Upstream can read it."
        : "Upstream can read it, but " + String.join("; ", upstream.caveats()) + ".";
  }
}
