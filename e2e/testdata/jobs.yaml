openapi: 3.1.0
info:
  title: Jobs API
  version: "1.0"
  description: The Jobs API queues work and reports how far it has come.
servers:
  - url: https://api.example.com
security:
  - key: []
paths:
  /jobs:
    get:
      tags: [Jobs]
      operationId: listJobs
      summary: List the jobs
      parameters:
        - {name: limit, in: query, description: How many to return., schema: {type: integer, default: 20}}
      responses:
        "200":
          description: The newest jobs.
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Job"}}
              example: [{id: j1}]
        "429": {description: Too many requests.}
    post:
      tags: [Jobs]
      operationId: createJob
      summary: Queue a job
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Job"}
      responses:
        "201": {description: It is queued.}
  /workers/{id}:
    delete:
      tags: [Workers]
      operationId: stopWorker
      summary: Stop a worker
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: It has stopped.}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
  schemas:
    Job:
      type: object
      required: [id]
      properties:
        id: {type: string, description: Names the job.}
        retry:
          type: object
          properties:
            times: {type: integer, default: 3}
        children: {type: array, items: {$ref: "#/components/schemas/Job"}}
