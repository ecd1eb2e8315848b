package org.plumbline.reports.render;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium, through the chromedriver on the PATH and a few requests of WebDriver. */
final class Chromium implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern READY = Pattern.compile("started successfully on port (\\d+)");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private String address;

  Chromium() throws IOException, InterruptedException {
    driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
    try {
      String port =
          driver
              .inputReader()
              .lines()
              .map(READY::matcher)
              .filter(Matcher::find)
              .findFirst()
              .orElseThrow(() -> new IOException("chromedriver did not start"))
              .group(1);
      address = "http://127.0.0.1:" + port + "/session";
      List<String> flags =
          new ArrayList<>(
              List.of(
                  "--headless",
                  "--disable-gpu",
                  "--disable-quic",
                  "--disable-dev-shm-usage",
                  "--disable-background-networking",
                  "--disable-component-update",
                  "--disable-sync"));
      if (System.getProperty("user.name").equals("root")) {
        flags.add("--no-sandbox");
      }
      Map<String, Object> wanted =
          Map.of(
              "goog:chromeOptions",
              Map.of("args", flags),
              "goog:loggingPrefs",
              Map.of("browser", "ALL", "performance", "ALL"));
      address +=
          "/"
              + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                  .get("sessionId")
                  .asText();
    } catch (IOException e) {
      driver.destroy();
      throw e;
    }
  }

  /** Opens a file, and returns its console's messages and the other addresses that it asked for. */
  List<String> open(Path page) throws IOException, InterruptedException {
    post("/url", Map.of("url", "about:blank"));
    log("browser");
    log("performance");
    post("/url", Map.of("url", page.toUri().toString()));
    List<String> events = new ArrayList<>();
    log("browser").forEach(entry -> events.add("console: " + entry.get("message").asText()));
    for (JsonNode entry : log("performance")) {
      JsonNode event = JSON.readTree(entry.get("message").asText()).get("message");
      String url = event.at("/params/request/url").asText();
      if (event.get("method").asText().equals("Network.requestWillBeSent")
          && !url.startsWith("data:")
          && !url.equals(page.toUri().toString())) {
        events.add("request: " + url);
      }
    }
    return events;
  }

  /** Lays the page out at a width in CSS pixels, for "screen" or "print". */
  void show(int width, String media) throws IOException, InterruptedException {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    devTools("Emulation.setEmulatedMedia", Map.of("media", media));
  }

  /** Returns what the body of a JavaScript function returns. */
  JsonNode evaluate(String script) throws IOException, InterruptedException {
    return post("/execute/sync", Map.of("script", script, "args", List.of()));
  }

  @Override
  public void close() {
    try {
      http.sendAsync(
              HttpRequest.newBuilder(URI.create(address)).DELETE().build(),
              HttpResponse.BodyHandlers.discarding())
          .join();
    } finally {
      driver.destroy();
    }
  }

  private void devTools(String command, Map<String, Object> parameters)
      throws IOException, InterruptedException {
    post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  private JsonNode log(String type) throws IOException, InterruptedException {
    return post("/se/log", Map.of("type", type));
  }

  private JsonNode post(String path, Map<String, Object> body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address + path))
            .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
            .build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("chromedriver refused " + path + ": " + response.body());
    }
    return JSON.readTree(response.body()).get("value");
  }
}
