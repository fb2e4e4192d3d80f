package org.curbcut.worker.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.jdk.JdkHttpClient;
import dev.langchain4j.http.client.jdk.JdkHttpClientBuilder;
import org.curbcut.core.Json;

/**
 * The API sends a tool call's arguments as a string that holds JSON. Some servers send the object
 * itself, which means the same but which LangChain4j cannot read.
 */
final class ForgivingHttp extends JdkHttpClientBuilder {
  @Override
  public JdkHttpClient build() {
    return new JdkHttpClient(this) {
      @Override
      public SuccessfulHttpResponse execute(HttpRequest request) {
        SuccessfulHttpResponse response = super.execute(request);
        return SuccessfulHttpResponse.builder()
            .statusCode(response.statusCode())
            .headers(response.headers())
            .body(withArgumentsAsText(response.body()))
            .build();
      }
    };
  }

  private static String withArgumentsAsText(String body) {
    try {
      JsonNode completion =
          Json.MAPPER.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION).readTree(body);
      for (JsonNode call : completion.at("/choices/0/message/tool_calls")) {
        if (call.path("function") instanceof ObjectNode function
            && function.path("arguments").isContainerNode()) {
          function.put("arguments", function.path("arguments").toString());
        }
      }
      return completion.toString();
    } catch (JsonProcessingException leftForTheClientToReport) {
      return body;
    }
  }
}
