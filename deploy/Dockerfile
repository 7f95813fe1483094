FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source && useradd --create-home kabal
USER kabal
WORKDIR /home/kabal
ENTRYPOINT ["kabal"]
